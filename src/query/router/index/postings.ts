import { ByteReader } from '../../../model/search-layout.ts';

/** Where a term stands in an entry. */
export interface Occurrence {
  place: number;
  heading: boolean;
}

/** One term's list, decoded. The arrays run side by side, in the order of the file. */
export interface PostingList {
  /** -1 for a page of another edition. */
  entries: number[];
  weights: number[];
  titled: boolean[];
  /** Empty for a term so common that its places were not kept. */
  places: Uint8Array;
}

/** The entries that hold one term. Places are decoded only for the few entries that are looked at closely. */
export class TermPostings {
  /** In how many groups it occurs: 64 rows of one table make a word no commoner than one page does. */
  readonly groups: number = 0;
  /** Ascending. */
  readonly entries: Uint32Array;
  readonly weights: Float32Array;
  /** 1 where the term is in the entry's title. */
  readonly titled: Uint8Array;
  /** For each entry: its place among the entries of all the lists. */
  private readonly origins: Uint32Array;
  private readonly sources: { count: number; places: Uint8Array; starts?: Uint32Array }[];

  /** Several lists count as one term: its pieces, a word's stem in each language of the pages, or its synonyms. */
  constructor(lists: PostingList[], group: Int32Array) {
    this.sources = lists.map(({ entries, places }) => ({ count: entries.length, places }));
    const weights = new Float32Array(group.length);
    const titled = new Uint8Array(group.length);
    const origins = new Uint32Array(group.length);
    const held: number[] = [];
    let origin = 0;
    for (const list of lists) {
      for (let at = 0; at < list.entries.length; at++, origin++) {
        const entry = list.entries[at] as number;
        if (entry < 0) continue;
        if (weights[entry] === 0) {
          held.push(entry);
          origins[entry] = origin;
        }
        weights[entry] = (weights[entry] as number) + (list.weights[at] as number);
        if (list.titled[at]) titled[entry] = 1;
      }
    }
    this.entries = new Uint32Array(held).sort();
    this.weights = new Float32Array(held.length);
    this.titled = new Uint8Array(held.length);
    this.origins = new Uint32Array(held.length);
    for (let at = 0, last = -1; at < held.length; at++) {
      const entry = this.entries[at] as number;
      this.weights[at] = weights[entry] as number;
      this.titled[at] = titled[entry] as number;
      this.origins[at] = origins[entry] as number;
      if (group[entry] !== last) this.groups++;
      last = group[entry] as number;
    }
  }

  weightIn(entry: number): number {
    return this.weights[this.indexOf(entry)] ?? 0;
  }

  isInTitle(entry: number): boolean {
    return this.titled[this.indexOf(entry)] === 1;
  }

  occurrencesIn(entry: number): Occurrence[] {
    let origin = this.origins[this.indexOf(entry)];
    if (origin === undefined) return [];
    for (const source of this.sources) {
      if (origin < source.count) {
        source.starts ??= findStarts(source.places, source.count);
        return readOccurrences(new ByteReader(source.places, source.starts[origin]));
      }
      origin -= source.count;
    }
    return [];
  }

  private indexOf(entry: number): number {
    const index = findLastUpTo(this.entries, entry);
    return this.entries[index] === entry ? index : -1;
  }
}

function findStarts(places: Uint8Array, entries: number): Uint32Array {
  const starts = new Uint32Array(entries + 1);
  for (let at = 0, count = 0; at < places.length; at++) if (places[at] === 0) starts[++count] = at + 1;
  return starts;
}

function readOccurrences(reader: ByteReader): Occurrence[] {
  const occurrences: Occurrence[] = [];
  for (let place = 0, step = reader.varint(); step > 0; step = reader.varint()) {
    place += (step - 1) >> 1;
    occurrences.push({ place, heading: step % 2 === 0 });
  }
  return occurrences;
}

/** The index of the last of the ascending `numbers` that is not above `limit`, by bisection. */
export function findLastUpTo(numbers: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((numbers[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
