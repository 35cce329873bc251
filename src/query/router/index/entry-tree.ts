import { FingerpostError } from '../../../model/diagnostic.ts';
import { LIMITS } from '../../../model/limits.ts';
import { ByteReader, ENTRY } from '../../../model/search-layout.ts';

export function damagedIndexError(): FingerpostError {
  return new FingerpostError("This map's search index is damaged. Build the map again.");
}

/** How the entries relate, by number. It is small enough to hold whole, so ranking fetches nothing for an entry. */
export class EntryTree {
  /** -1 for the root. */
  readonly parent: Int32Array;
  readonly group: Int32Array;
  /** For each area with decision tables, its cases. */
  readonly cases = new Map<number, number[]>();
  /** For each case, the area of its table. */
  readonly tableArea = new Map<number, number>();
  readonly titleTerms: Uint8Array;
  /** How many pages link to each. */
  readonly linked: Uint8Array;
  /** Whether any page has a period. */
  readonly isDated: boolean;
  private readonly flags: Uint8Array;

  constructor(bytes: Uint8Array, count: number) {
    if (!(count <= bytes.length)) throw damagedIndexError();
    this.parent = new Int32Array(count);
    this.group = new Int32Array(count);
    this.flags = new Uint8Array(count);
    this.titleTerms = new Uint8Array(count);
    this.linked = new Uint8Array(count);
    const reader = new ByteReader(bytes);
    for (let entry = 0, group = 0; entry < count; entry++) {
      const flags = reader.byte();
      if (!(flags & ENTRY.joinsGroup)) group = entry;
      this.flags[entry] = flags;
      this.group[entry] = group;
      this.titleTerms[entry] = reader.byte();
      this.linked[entry] = reader.byte();
      this.parent[entry] = reader.varint() - 1;
      if (!(flags & ENTRY.case)) continue;
      const area = reader.varint();
      this.tableArea.set(entry, area);
      if (!this.cases.get(area)?.push(entry)) this.cases.set(area, [entry]);
    }
    this.isDated = this.flags.some((flags) => flags & ENTRY.dated);
    // A map may come from anywhere, and a loop of parents must not hang its reader.
    if (reader.at !== bytes.length || !this.parent.every((_, entry) => this.depthOf(entry) <= LIMITS.folderDepth + 1))
      throw damagedIndexError();
  }

  has(entry: number, flag: keyof typeof ENTRY): boolean {
    return ((this.flags[entry] ?? 0) & ENTRY[flag]) !== 0;
  }

  /** 0 for the root. */
  depthOf(entry: number): number {
    let depth = 0;
    for (let above = this.parent[entry] ?? -1; above >= 0 && depth < 2 * LIMITS.folderDepth; depth++)
      above = this.parent[above] ?? -1;
    return depth;
  }

  /** Whether it is a case of a decision table, or the area of one. */
  isInTable(entry: number): boolean {
    return this.has(entry, 'case') || this.cases.has(entry);
  }

  /** With no area, every entry is. */
  isWithin(entry: number, area: number | undefined): boolean {
    if (area === undefined) return true;
    let above = entry;
    while (above >= 0 && above !== area) above = this.parent[above] ?? -1;
    return above === area;
  }

  /** The entries in the same group as this one, itself among them. */
  listGroup(entry: number): number[] {
    const first = this.group[entry] ?? entry;
    const members: number[] = [];
    for (let member = first; this.group[member] === first; member++) members.push(member);
    return members;
  }
}
