import { ByteReader, WEIGHT_SCALE } from '../../../model/search-layout.ts';

/** Where a term stands in an entry. */
export interface Occurrence {
  place: number;
  heading: boolean;
}

/** The entries that hold one term. Places are decoded only for the few entries that are looked at closely. */
export class TermPostings {
  /** In how many groups it occurs: 64 rows of one table make a word no commoner than one page does. */
  readonly groups: number;
  readonly entries: Uint32Array;
  readonly weights: Float32Array;
  /** 1 where the term is in the entry's title. */
  readonly titled: Uint8Array;
  private readonly places: Uint8Array;
  private starts?: Uint32Array;

  constructor(bytes: Uint8Array) {
    const reader = new ByteReader(bytes);
    this.groups = reader.varint();
    const listBytes = reader.take(reader.varint());
    this.places = bytes.subarray(reader.at);
    const list = new ByteReader(listBytes);
    const entries = new Uint32Array(listBytes.length >> 1);
    const weights = new Float32Array(entries.length);
    this.titled = new Uint8Array(entries.length);
    let count = 0;
    for (let entry = 0; !list.done; count++) {
      const step = list.varint();
      entry += step >> 1;
      this.titled[count] = step & 1;
      entries[count] = entry;
      weights[count] = (list.byte() / WEIGHT_SCALE) ** 2;
    }
    this.entries = entries.subarray(0, count);
    this.weights = weights.subarray(0, count);
  }

  /** False for a term so common that its places were not kept. */
  get placed(): boolean {
    return this.places.length > 0;
  }

  weightIn(entry: number): number {
    return this.weights[this.indexOf(entry)] ?? 0;
  }

  isInTitle(entry: number): boolean {
    return this.titled[this.indexOf(entry)] === 1;
  }

  occurrencesIn(entry: number): Occurrence[] {
    const index = this.placed ? this.indexOf(entry) : -1;
    if (index < 0) return [];
    this.starts ??= this.findStarts();
    const reader = new ByteReader(this.places, this.starts[index]);
    const occurrences: Occurrence[] = [];
    for (let place = 0, step = reader.varint(); step > 0; step = reader.varint()) {
      place += (step - 1) >> 1;
      occurrences.push({ place, heading: step % 2 === 0 });
    }
    return occurrences;
  }

  private findStarts(): Uint32Array {
    const starts = new Uint32Array(this.entries.length + 1);
    for (let at = 0, count = 0; at < this.places.length; at++) if (this.places[at] === 0) starts[++count] = at + 1;
    return starts;
  }

  private indexOf(entry: number): number {
    const index = findLastUpTo(this.entries, entry);
    return this.entries[index] === entry ? index : -1;
  }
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
