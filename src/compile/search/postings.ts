import { ByteWriter, WEIGHT_SCALE } from '../../model/search-layout.ts';
import type { Language } from '../../query/router/words/language.ts';
import { tokensOf } from '../../query/router/words/split.ts';

/** In more groups than this, a stop word is dropped, and so are the places of a word that an eighth of the map has. */
const COMMON = 1000;
const COMPOUND_PART = 0.5;
/** A power of two. */
const REMEMBERED_CHUNKS = 2 ** 18;

interface Term {
  stop: boolean;
  /** Terms that count wherever this one does: the sense that it shares with synonyms, or the parts of a compound. */
  implied: Term[];
  /** For each entry: the step from the last one, doubled, plus one if the term is in its title; then the weight. */
  list: ByteWriter;
  /** For each entry: the steps between its places, then a zero. Dropped once the term is common. */
  places: ByteWriter | undefined;
  groups: number;
  lastGroup: number;
  lastEntry: number;
  lastPlace: number;
  weight: number;
}

/** What stands between two spaces. Text repeats these, so each is split and stemmed once. */
interface Chunk {
  text: string;
  terms: Term[];
  offsets: number[];
  width: number;
}

function addPlace(term: Term, place: number, heading: boolean): void {
  term.places?.varint((place - term.lastPlace) * 2 + Number(heading) + 1);
  term.lastPlace = place;
}

/** Collects, entry by entry, where each term stands and how much it weighs there. */
export class Postings {
  /** The term of each word as it was written, for the spelling lists. */
  readonly words = new Map<string, { readonly groups: number }>();
  private readonly terms = new Map<string, Term>();
  /** By hash. Looking a chunk up here makes no string of it. */
  private readonly chunks = new Array<Chunk | undefined>(REMEMBERED_CHUNKS).fill(undefined);
  private touched: Term[] = [];
  private titled = 0;
  private readonly language: Language;
  private readonly common: number;

  private readonly partsOf: (word: string) => string[];

  constructor(language: Language, groups: number, partsOf: (word: string) => string[]) {
    this.partsOf = partsOf;
    this.language = language;
    this.common = Math.max(COMMON, groups / 8);
  }

  /** Adds text to the current entry, and returns the place after it. Places from `end` on are not recorded. */
  add(text: string, weight: number, start = 0, end = 0, heading = false): number {
    let place = start;
    let from = 0;
    let hash = 0;
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : 0;
      if (code > 32) {
        hash = Math.imul(hash ^ code, 0x01000193);
        continue;
      }
      if (at > from) {
        const { terms, offsets, width } = this.chunkOf(
          text,
          from,
          at,
          (hash ^ (hash >>> 15)) & (REMEMBERED_CHUNKS - 1),
        );
        for (let index = 0; index < terms.length; index++) {
          const term = terms[index] as Term;
          if (term.weight === 0) this.touched.push(term);
          term.weight += weight;
          const here = place + (offsets[index] as number);
          if (here < end) addPlace(term, here, heading);
          // So that a synonym finds its section.
          if (heading) for (const implied of term.implied) addPlace(implied, here, heading);
        }
        place += width;
      }
      from = at + 1;
      hash = 0;
    }
    return place;
  }

  /** Marks the terms so far as the title's, and counts those that are not stop words . */
  finishTitle(): number {
    this.titled = this.touched.length;
    return this.touched.filter(({ stop }) => !stop).length;
  }

  finishEntry(entry: number, group: number): void {
    const share = this.language.compounds ? COMPOUND_PART : 1;
    for (const { implied, weight } of this.touched) {
      for (const term of implied) {
        if (term.weight === 0) this.touched.push(term);
        term.weight += weight * share;
      }
    }
    let index = 0;
    for (const term of this.touched) {
      term.list.varint((entry - term.lastEntry) * 2 + Number(index++ < this.titled));
      term.list.byte(Math.min(255, Math.ceil(Math.sqrt(term.weight) * WEIGHT_SCALE)));
      term.places?.byte(0);
      if (term.lastGroup !== group) term.groups++;
      if (term.groups > (term.stop ? COMMON : this.common)) term.places = undefined;
      term.lastGroup = group;
      term.lastEntry = entry;
      term.lastPlace = 0;
      term.weight = 0;
    }
    this.touched = [];
  }

  /** Each term's bytes: its count of groups, the length of its list, the list, and the places. */
  *encoded(): Iterable<[string, Uint8Array[]]> {
    for (const [key, { stop, groups, list, places }] of this.terms) {
      if (stop && !places) continue;
      const header = new ByteWriter();
      header.varint(groups);
      header.varint(list.length);
      yield [key, [header.bytes, list.bytes, ...(places ? [places.bytes] : [])]];
    }
  }

  private chunkOf(source: string, from: number, to: number, slot: number): Chunk {
    let chunk = this.chunks[slot];
    if (chunk?.text.length === to - from && source.startsWith(chunk.text, from)) return chunk;
    const text = source.slice(from, to);
    const tokens = tokensOf(text);
    chunk = {
      text,
      terms: tokens.map(({ word }) => this.termOf(word)),
      offsets: tokens.map(({ place }) => place),
      width: (tokens.at(-1)?.place ?? -1) + 1,
    };
    this.chunks[slot] = chunk;
    return chunk;
  }

  private termOf(word: string): Term {
    const known = this.words.get(word);
    if (known) return known as Term;
    const term = this.termUnder(this.language.stem(word), this.language.isStop(word));
    this.words.set(word, term);
    if (term.groups === 0 && term.implied.length === 0) {
      term.implied = this.partsOf(word)
        .map((part) => (this.words.get(part) as Term | undefined) ?? this.termUnder(this.language.stem(part), false))
        .filter((part) => part !== term);
    }
    return term;
  }

  private termUnder(key: string, stop: boolean): Term {
    const sense = this.language.senseOf(key);
    const term = this.terms.get(key) ?? {
      stop,
      implied: sense === undefined ? [] : [this.termUnder(sense, false)],
      list: new ByteWriter(),
      places: new ByteWriter(),
      groups: 0,
      lastGroup: -1,
      lastEntry: 0,
      lastPlace: 0,
      weight: 0,
    };
    this.terms.set(key, term);
    return term;
  }
}
