import { memoize } from '../../../model/memoize.ts';
import { listCuts } from '../../../text/compounds.ts';
import { isCode } from '../../../text/keys.ts';
import { findOperators, isOperator } from '../../../text/operators.ts';

import { isUnspaced } from '../../../text/tokenizer.ts';
import { fold, placeWords, splitWords } from '../../../text/words.ts';
import type { TermPostings } from '../index/postings.ts';
import type { SearchIndex } from '../index/search-index.ts';
import { markAskingSentences } from './sentences.ts';
import { correctSpelling } from './spelling.ts';
import { TUNING } from './tuning.ts';

/** Bounds on the work, and the fetches, of a very long question. */
const MOST_TERMS = 64;
const MOST_REPAIRS = 4;
const MOST_JOINS = 6;
const MOST_OPERATORS = 4;
const FAR = 1e6;
/** Pages added to a stop word's count: that a small map seldom has "for" does not make it telling. */
const COMMON_ANYWAY = 5;

export interface QueryTerm {
  /** As it was asked, or as it was corrected. */
  word: string;
  /** Absent when no page has it. */
  postings: TermPostings | undefined;
  /** Its rarity in the map, times its importance in the question. */
  weight: number;
  stop: boolean;
  /** A second reading of words that are terms already. */
  extra: boolean;
}

export interface Query {
  terms: QueryTerm[];
  /** Terms that follow one another in the question, and how many places apart. */
  pairs: { first: QueryTerm; second: QueryTerm; gap: number }[];
  corrections: [typed: string, read: string][];
  /** The words, as `splitWords` gives them, that no page has in any form. Stop words and corrected typos are not among them. */
  unknown: string[];
  /** It speaks of a date, or of now. */
  timed: boolean;
}

interface Word {
  word: string;
  importance: number;
  place: number;
  extra: boolean;
}

/** `times` are the question's years and words for now. A page may have them, but is not at fault for lacking them. */
export async function readQuery(index: SearchIndex, question: string, times: string[]): Promise<Query> {
  const { language } = index;
  const corrections: Query['corrections'] = [];
  const operators = [...new Set(findOperators(isOperator(question.trim()) ? `(${question.trim()})` : question))].slice(
    0,
    MOST_OPERATORS,
  );
  const asked = [
    ...weighWords(index, question).filter(({ word }) => !times.includes(word)),
    // Each stands apart from every other term, and so is in no phrase.
    ...operators.map((word, at) => ({ word, importance: 1, place: (at + 1) * FAR, extra: false })),
  ];
  const known = await Promise.all(asked.map(({ word }) => index.postings(word)));
  const lacking = asked.filter(({ word, extra }, at) => !known[at] && !extra && !language.isStop(word));
  const mended = new Set(lacking.sort((a, b) => b.importance - a.importance).slice(0, MOST_REPAIRS));
  const words = await Promise.all(asked.map((word) => (mended.has(word) ? repair(index, word, corrections) : [word])));
  const asides = times.slice(0, 2).map((word) => ({ word, importance: TUNING.extra, place: 0, extra: true }));
  const all = [...words.flat(), ...joinNeighbours(index, asked), ...asides];
  const postings = await Promise.all(all.map(({ word }) => index.postings(word)));

  const telling = asked.filter(({ word, extra }) => !extra && !language.isStop(word)).length;
  const stopWeight = TUNING.stopWord + TUNING.stopWordAlone / (1 + telling);
  const terms = new Map<string, QueryTerm>();
  const sequence: [QueryTerm, place: number][] = [];
  all.forEach(({ word, importance, place, extra }, at) => {
    const found = postings[at];
    const stop = language.isStop(word);
    // A pair of characters that no page has mostly straddles two words.
    if (!found && (extra || stop || isUnspaced(word))) return;
    const weight =
      importance * rarity(index, (found?.groups ?? 0) + (stop ? COMMON_ANYWAY : 0)) * (stop ? stopWeight : 1);
    const key = language.stem(word);
    const term = terms.get(key) ?? { word, postings: found, weight, stop, extra };
    term.weight = Math.max(term.weight, weight);
    terms.set(key, term);
    if (!extra) sequence.push([term, place]);
  });
  return {
    terms: [...terms.values(), ...(await findSynonyms(index, terms))],
    pairs: pairNeighbours(sequence),
    corrections: corrections.sort(),
    unknown: listUnknown(index, question, words.flat(), postings),
    timed: times.length > 0,
  };
}

/** `W-99` and `toBeFoo` are unknown as wholes, whatever their parts. "Part-time" is not, where pages have "part time". */
function listUnknown({ language }: SearchIndex, question: string, words: Word[], postings: unknown[]): string[] {
  const unjoined = fold(question).replace(/[_.]/g, '');
  const unknown = words
    .filter(({ word }, at) => !postings[at] && !language.isStop(word) && !isUnspaced(word))
    .filter(({ word, extra }) => !extra || isCode(word) || unjoined.includes(word));
  return [...new Set(unknown.map(({ word }) => word))];
}

/** A page with a synonym earns the weight of their group; one with the word itself earns both. */
async function findSynonyms(index: SearchIndex, terms: Map<string, QueryTerm>): Promise<QueryTerm[]> {
  const groups = groupSynonyms(index);
  const asked = new Map(
    [...terms].flatMap(([stem, term]) => (groups.has(stem) ? [[groups.get(stem) ?? [], term]] : [])),
  );
  const senses = [...asked].map(async ([words, term]): Promise<QueryTerm[]> => {
    const postings = await index.postings(...words);
    if (!postings || postings.groups === term.postings?.groups) return [];
    const weight =
      (TUNING.synonym * term.weight * rarity(index, postings.groups)) / rarity(index, term.postings?.groups ?? 0);
    return [{ word: `${term.word} or a synonym`, postings, weight, stop: false, extra: true }];
  });
  return (await Promise.all(senses)).flat();
}

/** By a word's stem: the words of its group. */
const groupSynonyms = memoize(({ language, file }: SearchIndex): Map<string, string[]> => {
  const groups = (file.synonyms ?? []).map((words) => words.map((word) => splitWords(word).join('')));
  return new Map(groups.flatMap((words) => words.map((word) => [language.stem(word), words])));
});

function rarity(index: SearchIndex, groups: number): number {
  const holders = Math.min(Math.max(groups, 1), index.groups);
  return Math.log(1 + (index.groups - holders + 0.5) / (holders + 0.5));
}

function weighWords({ language }: SearchIndex, question: string): Word[] {
  let start = 0;
  const words = markAskingSentences(question, language).flatMap(({ text, asks }) => {
    const tokens = placeWords(text).map(({ word, place, extra = false }) => ({
      word,
      importance: (asks ? 1 : TUNING.scenario) * (extra ? TUNING.extra : 1),
      place: start + place,
      extra,
    }));
    start = (tokens.at(-1)?.place ?? start) + 10;
    return tokens;
  });
  if (words.length <= MOST_TERMS) return words;
  const telling = words.filter(({ word }) => !language.isStop(word)).sort((a, b) => a.importance - b.importance);
  const distinct = [...new Map(telling.map((word) => [word.word, word])).values()];
  const first = distinct.sort((a, b) => b.importance - a.importance || a.place - b.place);
  // Of a long story, the opening and the end say most.
  const kept =
    first.length > MOST_TERMS ? [...first.slice(0, MOST_TERMS * 0.75), ...first.slice(-MOST_TERMS / 4)] : first;
  return kept.sort((a, b) => a.place - b.place);
}

/** "Time sheet" may be written "timesheet" in the map, and "W 2" as "W-2". */
function joinNeighbours({ language }: SearchIndex, words: Word[]): Word[] {
  const plain = words.filter(({ extra }) => !extra);
  const joins = plain.flatMap((first, at) => {
    const second = plain[at + 1];
    if (second?.place !== first.place + 1 || language.isStop(first.word) || isUnspaced(first.word)) return [];
    if (language.isStop(second.word) && !/^(in|on|off|out|up|over|down)$/.test(second.word)) return [];
    return { ...first, word: first.word + second.word, importance: first.importance * TUNING.correction, extra: true };
  });
  return joins.sort((a, b) => b.importance - a.importance).slice(0, MOST_JOINS);
}

/** Reads a word that no page has as a typo, or else as two words. */
async function repair(index: SearchIndex, word: Word, corrections: Query['corrections']): Promise<Word[]> {
  const importance = word.importance * TUNING.correction;
  const corrected = await correctSpelling(index, word.word);
  if (corrected) {
    corrections.push([word.word, corrected]);
    return [{ ...word, word: corrected, importance }];
  }
  const { language } = index;
  for (const [head, tail] of listCuts(word.word).slice(0, language.compounds ? 12 : 3)) {
    const second = language.isStop(tail) ? undefined : await index.postings(tail);
    const first = second && (await index.postings(head));
    if (!first || !(language.compounds || first.entries.some((entry) => second.weightIn(entry) > 0))) continue;
    return [
      { ...word, word: head, importance, place: word.place - 1 },
      { ...word, word: tail, importance },
    ];
  }
  return [word];
}

/** Neighbours, and telling words with only stop words between them. */
function pairNeighbours(sequence: [QueryTerm, number][]): Query['pairs'] {
  const pairs: Query['pairs'] = [];
  for (const run of [sequence, sequence.filter(([term]) => !term.stop)]) {
    run.forEach(([first, place], at) => {
      const [second, next = Infinity] = run[at + 1] ?? [];
      if (!first.postings || !second?.postings || first === second || next - place > 4) return;
      if (!pairs.some((pair) => pair.first === first && pair.second === second)) {
        pairs.push({ first, second, gap: next - place });
      }
    });
  }
  return pairs;
}
