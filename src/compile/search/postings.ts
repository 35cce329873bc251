import { Pieces } from '../../model/pieces.ts';
import { varintBytes, WEIGHT_SCALE } from '../../model/search-layout.ts';
import type { Language } from '../../query/router/words/language.ts';
import { tokensOf } from '../../query/router/words/split.ts';
import { ByteRuns } from './byte-runs.ts';

/** In more groups than this, a stop word is dropped, and so are the places of a word that an eighth of the map has. */
const COMMON = 1000;
const COMPOUND_PART = 0.5;

/** A term is its number, and what is known of it lies in one array for each fact: that is what keeps indexing fast. */
type Term = number;

/** A piece of text between spaces that is not simply one word. */
interface Chunk {
  terms: Term[];
  offsets: number[];
  width: number;
}

/** Collects, entry by entry, where each term stands and how much it weighs there. */
export class Postings {
  readonly #language: Language;
  readonly #partsOf: (word: string) => string[];
  readonly #common: number;
  readonly #byWord = new Map<string, Term>();
  readonly #byKey = new Map<string, Term>();
  /** A piece's value is its one term, or else the bitwise complement of its place in `#chunks`. */
  readonly #pieces = new Pieces((piece) => this.#cut(piece));
  readonly #chunks: Chunk[] = [];

  /** For each entry: the step from the last one, doubled, plus one if the term is in its title; then the weight. */
  readonly #lists = new ByteRuns();
  /** For each entry: the steps between the term's places, then a zero. */
  readonly #places = new ByteRuns();
  readonly #stop: boolean[] = [];
  /** Terms that count wherever this one does: the sense that it shares with synonyms, or the parts of a compound. */
  readonly #implied: (Term[] | undefined)[] = [];
  readonly #groups: number[] = [];
  readonly #lastGroup: number[] = [];
  readonly #lastEntry: number[] = [];
  /** In the current entry, or -1 once the term is too common for its places to be kept. */
  readonly #lastPlace: number[] = [];
  readonly #weight: number[] = [];

  #touched: Term[] = [];
  #titled = 0;

  constructor(language: Language, groups: number, partsOf: (word: string) => string[]) {
    this.#language = language;
    this.#partsOf = partsOf;
    this.#common = Math.max(COMMON, groups / 8);
  }

  /** Each word as it was written, with the number of groups that have its term. */
  get words(): Map<string, { readonly groups: number }> {
    return new Map(Array.from(this.#byWord, ([word, term]) => [word, { groups: this.#groups[term] as number }]));
  }

  /** Adds text to the current entry, and returns the place after it. Places from `end` on are not recorded. */
  add(text: string, weight: number, start = 0, end = 0, heading = false): number {
    const values = this.#pieces.valuesIn(text);
    let place = start;
    for (let index = 0; index < values.length; index++) {
      const value = values[index] as number;
      if (value >= 0) {
        this.#count(value, weight, place++, end, heading);
        continue;
      }
      const { terms, offsets, width } = this.#chunks[~value] as Chunk;
      for (let at = 0; at < terms.length; at++)
        this.#count(terms[at] as Term, weight, place + (offsets[at] as number), end, heading);
      place += width;
    }
    return place;
  }

  /** Marks the terms so far as the title's, and counts those that are not stop words. */
  finishTitle(): number {
    this.#titled = this.#touched.length;
    return this.#touched.filter((term) => !this.#stop[term]).length;
  }

  finishEntry(entry: number, group: number): void {
    const share = this.#language.compounds ? COMPOUND_PART : 1;
    for (const term of this.#touched) {
      const implied = this.#implied[term];
      if (implied) for (const other of implied) this.#weigh(other, (this.#weight[term] as number) * share);
    }
    let index = 0;
    for (const term of this.#touched) {
      this.#lists.varint(term, (entry - (this.#lastEntry[term] as number)) * 2 + Number(index++ < this.#titled));
      this.#lists.byte(term, Math.min(255, Math.ceil(Math.sqrt(this.#weight[term] as number) * WEIGHT_SCALE)));
      if (this.#lastGroup[term] !== group) (this.#groups[term] as number)++;
      const common = (this.#groups[term] as number) > (this.#stop[term] ? COMMON : this.#common);
      if (!common) this.#places.byte(term, 0);
      this.#lastPlace[term] = common ? -1 : 0;
      this.#lastGroup[term] = group;
      this.#lastEntry[term] = entry;
      this.#weight[term] = 0;
    }
    this.#touched = [];
  }

  /** Each term's bytes: its count of groups, the length of its list, the list, and the places. */
  *encoded(): Iterable<[string, Uint8Array[]]> {
    for (const [key, term] of this.#byKey) {
      const placed = this.#lastPlace[term] !== -1;
      if (this.#stop[term] && !placed) continue;
      const list = this.#lists.bytesOf(term);
      const header = varintBytes(this.#groups[term] as number, list.length);
      yield [key, placed ? [header, list, this.#places.bytesOf(term)] : [header, list]];
    }
  }

  #count(term: Term, weight: number, place: number, end: number, heading: boolean): void {
    this.#weigh(term, weight);
    if (place < end) this.#addPlace(term, place, heading);
    // So that a synonym finds its section.
    if (heading) for (const implied of this.#implied[term] ?? []) this.#addPlace(implied, place, heading);
  }

  #weigh(term: Term, weight: number): void {
    if (this.#weight[term] === 0) this.#touched.push(term);
    (this.#weight[term] as number) += weight;
  }

  #addPlace(term: Term, place: number, heading: boolean): void {
    const last = this.#lastPlace[term] as number;
    if (last === -1) return;
    this.#places.varint(term, (place - last) * 2 + (heading ? 2 : 1));
    this.#lastPlace[term] = place;
  }

  #cut(piece: string): number {
    const tokens = tokensOf(piece);
    const terms = tokens.map(({ word }) => this.#byWord.get(word) ?? this.#learn(word));
    const width = (tokens.at(-1)?.place ?? -1) + 1;
    if (terms.length === 1 && width === 1) return terms[0] as Term;
    return ~(this.#chunks.push({ terms, offsets: tokens.map(({ place }) => place), width }) - 1);
  }

  #learn(word: string): Term {
    const term = this.#termUnder(this.#language.stem(word), this.#language.isStop(word));
    this.#byWord.set(word, term);
    if (this.#groups[term] === 0 && !this.#implied[term]) {
      const parts = this.#partsOf(word)
        .map((part) => this.#byWord.get(part) ?? this.#termUnder(this.#language.stem(part), false))
        .filter((part) => part !== term);
      if (parts.length > 0) this.#implied[term] = parts;
    }
    return term;
  }

  #termUnder(key: string, stop: boolean): Term {
    const known = this.#byKey.get(key);
    if (known !== undefined) return known;
    const sense = this.#language.senseOf(key);
    const implied = sense === undefined ? undefined : [this.#termUnder(sense, false)];
    const term = this.#stop.push(stop) - 1;
    this.#byKey.set(key, term);
    this.#implied.push(implied);
    this.#lastGroup.push(-1);
    for (const facts of [this.#groups, this.#lastEntry, this.#lastPlace, this.#weight]) facts.push(0);
    return term;
  }
}
