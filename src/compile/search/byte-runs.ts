const FIRST_RUN = 8;
/** For each run: where it starts in the pool, where its bytes end, and where its room ends. */
const MARKS = 3;

/**
 * Many growing runs of bytes in one pool, known by number. An index appends to a different run for nearly every
 * word, and an object and a buffer for each run would make that several cache misses in place of one.
 */
export class ByteRuns {
  #pool = new Uint8Array(1 << 16);
  #used = 0;
  #marks = new Uint32Array(MARKS << 10);

  byte(run: number, value: number): void {
    const at = run * MARKS;
    if (at >= this.#marks.length || this.#marks[at + 1] === this.#marks[at + 2]) this.#makeRoom(at);
    this.#pool[(this.#marks[at + 1] as number)++] = value;
  }

  /** As `ByteWriter` writes it. */
  varint(run: number, value: number): void {
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.byte(run, (rest & 127) | 128);
    this.byte(run, rest);
  }

  append(run: number, bytes: Uint8Array, start: number, end: number): void {
    const at = run * MARKS;
    if (at >= this.#marks.length || (this.#marks[at + 1] as number) + end - start > (this.#marks[at + 2] as number))
      this.#makeRoom(at, end - start);
    const pool = this.#pool;
    let to = this.#marks[at + 1] as number;
    // Most are a few bytes, for which a view and a copy cost more than this.
    for (let from = start; from < end; from++) pool[to++] = bytes[from] as number;
    this.#marks[at + 1] = to;
  }

  /** Empties every run, and keeps the memory. */
  clear(): void {
    this.#marks.fill(0);
    this.#used = 0;
  }

  bytesOf(run: number): Uint8Array {
    return this.#pool.subarray(this.#marks[run * MARKS] ?? 0, this.#marks[run * MARKS + 1] ?? 0);
  }

  /** Moves a full run to the end of the pool, with twice the room. */
  #makeRoom(at: number, needed = 1): void {
    if (at >= this.#marks.length) this.#marks = enlarged(this.#marks, new Uint32Array(at * 2));
    const start = this.#marks[at] as number;
    const length = (this.#marks[at + 1] as number) - start;
    const room = Math.max(FIRST_RUN, length * 2, length + needed);
    if (this.#used + room > this.#pool.length)
      this.#pool = enlarged(this.#pool, new Uint8Array((this.#used + room) * 2));
    this.#pool.copyWithin(this.#used, start, start + length);
    this.#marks[at] = this.#used;
    this.#marks[at + 1] = this.#used + length;
    this.#used += room;
    this.#marks[at + 2] = this.#used;
  }
}

export function enlarged<T extends Uint8Array | Uint32Array | Int32Array>(old: T, larger: T): T {
  larger.set(old);
  return larger;
}
