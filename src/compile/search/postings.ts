import { varintBytes, WEIGHT_SCALE } from '../../model/search-layout.ts';
import type { Language } from '../../text/language.ts';
import { WordCache } from '../../text/word-cache.ts';
import { placeWords } from '../../text/words.ts';
import { ByteRuns, enlarged } from './byte-runs.ts';

/** In more groups than this, a stop word is dropped, and so are the places of a word that an eighth of the map has. */
const COMMON = 1000;
const COMPOUND_PART = 0.5;

/** A term is its number, and what is known of it lies side by side in one array: that is what keeps indexing fast. */
type Term = number;

/** Where each of a term's facts lies among them. */
const WEIGHT = 0;
const GROUPS = 1;
const LAST_GROUP = 2;
const LAST_ENTRY = 3;
/** In the current entry, or -1 once the term is too common for its places to be kept. */
const LAST_PLACE = 4;
const IS_STOP = 5;
const IMPLIES = 6;
const FACTS = 8;

/** A term's run of entries. For each: the step from the last one, doubled, plus one if the term is in its title; then the weight. */
const listOf = (term: Term): number => term * 2;
/** A term's run of places. For each entry: the steps between them, then a zero. */
const placesOf = (term: Term): number => term * 2 + 1;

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
  readonly #pieces = new WordCache((piece) => this.#cut(piece));
  readonly #chunks: Chunk[] = [];

  readonly #runs = new ByteRuns();
  /** Terms that count wherever this one does: the sense that it shares with synonyms, or the parts of a compound. */
  readonly #implied = new Map<Term, Term[]>();
  #facts = new Float64Array(FACTS << 10);

  #touched: Term[] = [];
  #titled = 0;

  constructor(language: Language, groups: number, partsOf: (word: string) => string[]) {
    this.#language = language;
    this.#partsOf = partsOf;
    this.#common = Math.max(COMMON, groups / 8);
  }

  /** Each word as it was written, with the number of groups that have its term. */
  get words(): Map<string, { readonly groups: number }> {
    return new Map(Array.from(this.#byWord, ([word, term]) => [word, { groups: this.#fact(term, GROUPS) }]));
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
    return this.#touched.filter((term) => !this.#fact(term, IS_STOP)).length;
  }

  finishEntry(entry: number, group: number): void {
    const share = this.#language.compounds ? COMPOUND_PART : 1;
    for (const term of this.#touched) {
      if (!this.#fact(term, IMPLIES)) continue;
      for (const other of this.#implied.get(term) ?? []) this.#weigh(other, this.#fact(term, WEIGHT) * share);
    }
    let index = 0;
    for (const term of this.#touched) {
      this.#runs.varint(listOf(term), (entry - this.#fact(term, LAST_ENTRY)) * 2 + Number(index++ < this.#titled));
      this.#runs.byte(listOf(term), Math.min(255, Math.ceil(Math.sqrt(this.#fact(term, WEIGHT)) * WEIGHT_SCALE)));
      if (this.#fact(term, LAST_GROUP) !== group) this.#note(term, GROUPS, this.#fact(term, GROUPS) + 1);
      const common = this.#fact(term, GROUPS) > (this.#fact(term, IS_STOP) ? COMMON : this.#common);
      if (!common) this.#runs.byte(placesOf(term), 0);
      this.#note(term, LAST_PLACE, common ? -1 : 0);
      this.#note(term, LAST_GROUP, group);
      this.#note(term, LAST_ENTRY, entry);
      this.#note(term, WEIGHT, 0);
    }
    this.#touched = [];
  }

  /** Each term's bytes: its count of groups, the length of its list, the list, and the places. */
  *encoded(): Iterable<[string, Uint8Array[]]> {
    for (const [key, term] of this.#byKey) {
      const placed = this.#fact(term, LAST_PLACE) !== -1;
      if (this.#fact(term, IS_STOP) && !placed) continue;
      const list = this.#runs.bytesOf(listOf(term));
      const header = varintBytes(this.#fact(term, GROUPS), list.length);
      yield [key, placed ? [header, list, this.#runs.bytesOf(placesOf(term))] : [header, list]];
    }
  }

  #fact(term: Term, fact: number): number {
    return this.#facts[term * FACTS + fact] as number;
  }

  #note(term: Term, fact: number, value: number): void {
    this.#facts[term * FACTS + fact] = value;
  }

  #count(term: Term, weight: number, place: number, end: number, heading: boolean): void {
    this.#weigh(term, weight);
    if (place < end) this.#addPlace(term, place, heading);
    // So that a synonym finds its section.
    if (heading) for (const implied of this.#implied.get(term) ?? []) this.#addPlace(implied, place, heading);
  }

  #weigh(term: Term, weight: number): void {
    const before = this.#fact(term, WEIGHT);
    if (before === 0) this.#touched.push(term);
    this.#note(term, WEIGHT, before + weight);
  }

  #addPlace(term: Term, place: number, heading: boolean): void {
    const last = this.#fact(term, LAST_PLACE);
    if (last === -1) return;
    this.#runs.varint(placesOf(term), (place - last) * 2 + (heading ? 2 : 1));
    this.#note(term, LAST_PLACE, place);
  }

  #cut(piece: string): number {
    const tokens = placeWords(piece);
    const terms = tokens.map(({ word }) => this.#byWord.get(word) ?? this.#learn(word));
    const width = (tokens.at(-1)?.place ?? -1) + 1;
    if (terms.length === 1 && width === 1) return terms[0] as Term;
    return ~(this.#chunks.push({ terms, offsets: tokens.map(({ place }) => place), width }) - 1);
  }

  #learn(word: string): Term {
    const term = this.#termUnder(this.#language.stem(word), this.#language.isStop(word));
    this.#byWord.set(word, term);
    if (this.#fact(term, GROUPS) === 0 && !this.#implied.has(term)) {
      const parts = this.#partsOf(word)
        .map((part) => this.#byWord.get(part) ?? this.#termUnder(this.#language.stem(part), false))
        .filter((part) => part !== term);
      if (parts.length > 0) this.#imply(term, parts);
    }
    return term;
  }

  #termUnder(key: string, stop: boolean): Term {
    const known = this.#byKey.get(key);
    if (known !== undefined) return known;
    const sense = this.#language.findSense(key);
    const implied = sense === undefined ? undefined : [this.#termUnder(sense, false)];
    const term = this.#byKey.size;
    this.#byKey.set(key, term);
    if (term * FACTS === this.#facts.length) this.#facts = enlarged(this.#facts, new Float64Array(term * FACTS * 2));
    this.#note(term, IS_STOP, Number(stop));
    this.#note(term, LAST_GROUP, -1);
    if (implied) this.#imply(term, implied);
    return term;
  }

  #imply(term: Term, others: Term[]): void {
    this.#implied.set(term, others);
    this.#note(term, IMPLIES, 1);
  }
}
