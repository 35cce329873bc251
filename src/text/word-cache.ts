const FIRST_SIZE = 1 << 10;
/** Each entry is two hashes and a value. */
const ENTRY = 3;
const SPACE = 32;
const COMMA = 0x2c;
const FULL_STOP = 0x2e;
const QUESTION_MARK = 0x3f;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * Gives a number to each piece of text between spaces, and asks `meet` only the first time that it sees one.
 * They are known by 64 bits of hash, so the millions that come again are never cut out as strings.
 */
export class WordCache {
  /** How many different pieces it has met. */
  size = 0;
  readonly #meet: (piece: string) => number;
  #table = new Int32Array(FIRST_SIZE * ENTRY);
  #bytes = new Uint8Array(FIRST_SIZE);
  #values = new Int32Array(FIRST_SIZE);

  constructor(meet: (piece: string) => number) {
    this.#meet = meet;
  }

  /** The number of each piece, in order. A full stop or comma that ends a piece is left out, but for `?.`. Valid until the next call. */
  valuesIn(text: string): Int32Array {
    // As bytes, since reading characters is slow where strings come in every inner form: sliced, joined, wide.
    if (this.#bytes.length < text.length * 3) this.#bytes = new Uint8Array(text.length * 3);
    const bytes = this.#bytes;
    const length = encoder.encodeInto(text, bytes).written;
    if (this.#values.length <= length / 2) this.#values = new Int32Array(length);
    const values = this.#values;
    let count = 0;
    for (let start = 0; start < length; start++) {
      let a = 0x811c9dc5 | 0;
      let b = 0;
      let end = start;
      for (; end < length; end++) {
        const code = bytes[end] as number;
        if (code <= FULL_STOP) {
          if (code <= SPACE) break;
          const isMark = code === COMMA || (code === FULL_STOP && bytes[end - 1] !== QUESTION_MARK);
          if (isMark && (end + 1 === length || (bytes[end + 1] as number) <= SPACE)) break;
        }
        a = Math.imul(a ^ code, 0x01000193);
        b = Math.imul((b << 5) | (b >>> 27), 0x9e3779b1) ^ code;
      }
      if (end > start) {
        a ||= 1;
        const at = placeIn(this.#table, a, b);
        values[count++] =
          this.#table[at] === 0
            ? this.#learn(at, a, b, decoder.decode(bytes.subarray(start, end)))
            : (this.#table[at + 2] as number);
      }
      start = end;
    }
    return values.subarray(0, count);
  }

  #learn(at: number, a: number, b: number, piece: string): number {
    const value = this.#meet(piece);
    put(this.#table, at, a, b, value);
    if (++this.size * ENTRY * 2 > this.#table.length) this.#grow();
    return value;
  }

  #grow(): void {
    const old = this.#table;
    this.#table = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += ENTRY) {
      const a = old[at] as number;
      const b = old[at + 1] as number;
      if (a !== 0) put(this.#table, placeIn(this.#table, a, b), a, b, old[at + 2] as number);
    }
  }
}

function put(table: Int32Array, at: number, a: number, b: number, value: number): void {
  table[at] = a;
  table[at + 1] = b;
  table[at + 2] = value;
}

/** Where the entry with these hashes is, or the empty one where it belongs. */
function placeIn(table: Int32Array, a: number, b: number): number {
  const mask = table.length / ENTRY - 1;
  for (let slot = (a ^ (a >>> 15)) & mask; ; slot = (slot + 1) & mask) {
    const at = slot * ENTRY;
    if (table[at] === 0 || (table[at] === a && table[at + 1] === b)) return at;
  }
}
