import { findMarks } from '../../corpus/marks.ts';
import type { Corpus, MapNode } from '../../model/corpus.ts';
import { memoize } from '../../model/memoize.ts';
import { pickShard } from '../../model/paths.ts';
import { recall, type Shelf } from '../../model/shelf.ts';
import { MONTHS } from '../../text/dates.ts';
import { type Language, loadLanguage } from '../../text/language.ts';
import { WordCache } from '../../text/word-cache.ts';
import { splitWords } from '../../text/words.ts';

/** A stem, as a number: a large map's text then fits in typed arrays. */
export type Term = number;

const STOP = -1;
const NO_TERMS = new Uint32Array();

/** What a result owes to the map as a whole: how many pages it had, then each term that was weighed and its count. */
export type Rarities = Uint32Array;

interface PageTerms {
  text: Uint32Array;
  title: readonly Term[];
  line: readonly Term[];
}

/** The words of a corpus, cut and stemmed once for all the rules that weigh them. */
export class Vocabulary {
  readonly language: Language;
  readonly #byWord = new Map<string, Term>();
  /** A piece's value is its one term, or else the bitwise complement of its place in `#runs`. */
  readonly #pieces = new WordCache((piece) => this.#cut(piece));
  readonly #runs: Term[][] = [[]];
  readonly #corpus: Corpus;
  /** By term. It carries over from run to run, so no result may depend on a term's number. */
  readonly #stems: string[];
  readonly #byStem: Map<string, Term>;
  readonly #words = new Map<Term, string>();
  readonly #pages: Uint32Array;
  readonly #texts = new Map<MapNode, Uint32Array>();
  readonly #byText = new Map<string, readonly Term[]>();
  #inHand = new Uint32Array();
  #weighed: Set<Term> | undefined;

  constructor(corpus: Corpus, language: Language) {
    this.language = language;
    this.#corpus = corpus;
    this.#stems = recall<string[]>(
      this.openShelf(),
      () => 'stems',
      () => [],
    );
    this.#byStem = new Map(this.#stems.map((stem, term) => [stem, term]));
    for (const node of corpus.nodes.values()) {
      const { text, title, line } = this.recallFor(
        'terms',
        node,
        (): PageTerms => ({
          text: this.#read(ownText(node)).slice(),
          title: this.termsOf(node.title),
          line: this.termsOf(node.line),
        }),
      );
      this.#texts.set(node, text);
      this.#byText.set(node.title, title).set(node.line, line);
    }
    this.#pages = countPages([...this.#texts.values()], this.size);
  }

  get size(): number {
    return this.#stems.length;
  }

  /** Where whatever holds terms is cached: beside the stems that give them their numbers. */
  openShelf<Value>(): Shelf<Value> | undefined {
    return this.#corpus.shelves?.(`words ${this.language.code}`);
  }

  /** What `work` makes of one page's words, in this run or the last. */
  recallFor<Value>(name: string, node: MapNode, work: () => Value): Value {
    return recall(this.openShelf(), () => name + findMarks(this.#corpus).node(node), work);
  }

  /** In order, without stop words. Rules ask for the same titles and lines many times over, so they are kept. */
  readonly termsOf = memoize((text: string): readonly Term[] => Array.from(this.#read(text)), this.#byText);

  /** All that a node's own page says, apart from its line. */
  textOf(node: MapNode): Uint32Array {
    return this.#texts.get(node) ?? NO_TERMS;
  }

  /** A word with that stem: as `text` spells it, if it has one. */
  wordOf(term: Term, text = ''): string {
    return splitWords(text).find((word) => this.#termOf(word) === term) ?? this.#words.get(term) ?? '';
  }

  /** Unlike the term's number, this is the same in every run. */
  hashOf(term: Term): number {
    return pickShard(this.#stems[term] as string, 2 ** 31);
  }

  /** From near 0 for a term that every page has, to 1 for one that a single page has. */
  rarity(term: Term): number {
    this.#weighed?.add(term);
    const pages = this.#texts.size + 1;
    return Math.log(1 + pages / Math.max(1, this.#pages[term] ?? 0)) / Math.log(1 + pages);
  }

  /** Does some work, and tells which rarities it used. One such work runs at a time. */
  async watchRarities<Result>(work: () => Result | Promise<Result>): Promise<{ result: Result; rarities: Rarities }> {
    const weighed = new Set<Term>();
    this.#weighed = weighed;
    const result = await work();
    this.#weighed = undefined;
    const rarities = weighed.size > 0 ? [this.#texts.size] : [];
    for (const term of weighed) rarities.push(term, this.#pages[term] ?? 0);
    return { result, rarities: Uint32Array.from(rarities) };
  }

  stillHas(rarities: Rarities): boolean {
    for (let at = 1; at < rarities.length; at += 2)
      if ((this.#pages[rarities[at] as Term] ?? 0) !== rarities[at + 1]) return false;
    return rarities.length === 0 || rarities[0] === this.#texts.size;
  }

  weightOf(terms: readonly Term[]): number {
    return terms.reduce((sum, term) => sum + this.rarity(term), 0);
  }

  /** Valid until the next call. */
  #read(text: string): Uint32Array {
    const values = this.#pieces.valuesIn(text);
    let most = values.length;
    for (let index = 0; index < values.length; index++) {
      const value = values[index] as number;
      if (value < STOP) most += (this.#runs[~value] as Term[]).length;
    }
    if (this.#inHand.length < most) this.#inHand = new Uint32Array(most * 2);
    const terms = this.#inHand;
    let count = 0;
    for (let index = 0; index < values.length; index++) {
      const value = values[index] as number;
      if (value >= 0) terms[count++] = value;
      else if (value !== STOP) for (const term of this.#runs[~value] as Term[]) terms[count++] = term;
    }
    return terms.subarray(0, count);
  }

  #cut(piece: string): number {
    const terms = splitWords(piece)
      .map((word) => this.#termOf(word))
      .filter((term) => term !== STOP);
    return terms.length > 1 ? ~(this.#runs.push(terms) - 1) : (terms[0] ?? STOP);
  }

  #termOf(word: string): Term {
    return this.#byWord.get(word) ?? this.#learn(word);
  }

  #learn(word: string): Term {
    let term = STOP;
    if (!this.language.isStop(word)) {
      const stem = this.language.stem(word);
      term = this.#byStem.get(stem) ?? this.#stems.push(stem) - 1;
      this.#byStem.set(stem, term);
      if (!this.#words.has(term)) this.#words.set(term, word);
    }
    this.#byWord.set(word, term);
    return term;
  }
}

/** For each term, how many of the texts have it. */
function countPages(texts: Uint32Array[], size: number): Uint32Array {
  const [counts, lastPage] = [new Uint32Array(size), new Int32Array(size).fill(-1)];
  texts.forEach((terms, page) => {
    for (let index = 0; index < terms.length; index++) {
      const term = terms[index] as Term;
      if (lastPage[term] !== page) (counts[term] as number)++;
      lastPage[term] = page;
    }
  });
  return counts;
}

export const loadVocabulary = memoize(
  async (corpus: Corpus) => new Vocabulary(corpus, await loadLanguage(corpus.settings.lang)),
);

/** What a page says of itself: its text, and the facts in its front matter. Its line is what is on trial. */
export function ownText(node: MapNode): string {
  const { keywords = [], topics = [], description, effective, expires } = node.file?.meta ?? {};
  const days = [effective, expires, node.period?.until].flatMap((day) => day ?? []);
  return [
    node.title,
    ...node.sections.flatMap(({ heading, plain }) => [heading, plain]),
    ...keywords,
    ...topics,
    node.lineSource === 'use_when' ? description : '',
    node.case?.applies,
    ...days.map((day) => `${Number(day.slice(8))} ${MONTHS[Number(day.slice(5, 7)) - 1]} ${day.slice(0, 4)}`),
  ].join('\n');
}
