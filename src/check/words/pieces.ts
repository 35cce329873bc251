const FIRST_SIZE = 1 << 10;
/** Each entry is two hashes and a value. */
const ENTRY = 3;
const SPACE = 32;

/**
 * Gives a number to each piece of text between spaces, and asks `meet` only the first time that it sees one.
 * Pieces are known by 64 bits of hash, so the millions that come again are never cut out as strings.
 */
export class Pieces {
  readonly #meet: (piece: string) => number;
  #table = new Int32Array(FIRST_SIZE * ENTRY);
  #count = 0;

  constructor(meet: (piece: string) => number) {
    this.#meet = meet;
  }

  forEachIn(text: string, visit: (value: number) => void): void {
    for (let start = 0; start < text.length; start++) {
      let a = 0x811c9dc5 | 0;
      let b = 0;
      let end = start;
      for (; end < text.length; end++) {
        const code = text.charCodeAt(end);
        if (code <= SPACE) break;
        // A full stop or comma that ends a piece changes none of its words.
        if ((code === 0x2c || code === 0x2e) && !(text.charCodeAt(end + 1) > SPACE)) break;
        a = Math.imul(a ^ code, 0x01000193);
        b = Math.imul((b << 5) | (b >>> 27), 0x9e3779b1) ^ code;
      }
      if (end > start) visit(this.#valueOf(a || 1, b, text, start, end));
      start = end;
    }
  }

  #valueOf(a: number, b: number, text: string, start: number, end: number): number {
    const at = placeIn(this.#table, a, b);
    if (this.#table[at] !== 0) return this.#table[at + 2] as number;
    const value = this.#meet(text.slice(start, end));
    this.#table.set([a, b, value], at);
    if (++this.#count * ENTRY * 2 > this.#table.length) this.#grow();
    return value;
  }

  #grow(): void {
    const old = this.#table;
    this.#table = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += ENTRY) {
      if (old[at] === 0) continue;
      this.#table.set(old.subarray(at, at + ENTRY), placeIn(this.#table, old[at] as number, old[at + 1] as number));
    }
  }
}

/** Where the entry with these hashes is, or the empty one where it belongs. */
function placeIn(table: Int32Array, a: number, b: number): number {
  const mask = table.length / ENTRY - 1;
  for (let slot = (a ^ (a >>> 15)) & mask; ; slot = (slot + 1) & mask) {
    const at = slot * ENTRY;
    if (table[at] === 0 || (table[at] === a && table[at + 1] === b)) return at;
  }
}
