import { sumBy } from '../../../model/count.ts';
import type { SearchIndex } from '../index/search-index.ts';
import type { Outcome, Signs } from '../result.ts';
import { SIGNS } from '../result.ts';
import type { DenseRanking } from './dense.ts';
import { COEFFICIENTS } from './fitted.ts';
import type { Candidate } from './lexical.ts';
import type { Query, QueryTerm } from './query.ts';

/** What the ranking went by. Each has its own coefficients. */
export type Ranker = 'words' | 'tokens' | 'model';

/** On a small map, any page that shares a word with the question leads by a long way. */
const LONGEST_LEAD = 0.6;
/** Added to the log-odds for each of the first two axes of a decision table whose every fact the question gives. */
const SETTLED_AXIS = 1;
/** What a page that has none of the question's words needs to be suggested. Token vectors put all texts closer. */
const LEAST_SIMILARITY: Record<Ranker, number> = { words: 1, tokens: 0.5, model: 0.3 };
/** The confidence from which the first result is a clear fit, and that below which nothing is suggested. */
export const THRESHOLDS = { match: 0.91, none: 0.15 };

export interface Judgement {
  outcome: Outcome;
  reason: string;
  signs?: Signs;
}

export interface Rankings {
  ranker: Ranker;
  /** The one that is shown. */
  ranking: Candidate[];
  byWords: Candidate[];
  byMeaning?: DenseRanking;
}

export function estimateConfidence(signs: Signs, coefficients: readonly number[], bonus = 0): number {
  const odds = SIGNS.reduce((sum, sign, at) => sum + signs[sign] * (coefficients[at] ?? 0), bonus);
  return 1 / (1 + Math.exp(-odds));
}

export function judgeRanking(index: SearchIndex, query: Query, rankings: Rankings): Judgement {
  const [top] = rankings.ranking;
  if (!top) return { outcome: 'none', reason: 'no page has any of these words' };
  const signs = readSigns(index, query, top, rankings);
  const confidence = estimateConfidence(
    signs,
    COEFFICIENTS[rankings.ranker],
    Math.min(top.settledAxes ?? 0, 2) * SETTLED_AXIS,
  );
  // On a small map, a page that has one word of several leads all the others.
  const isByChance = signs.words <= Math.LN2 && signs.coverage < 0.3 && signs.similarity < 0.5;
  const isUnrelated =
    confidence < THRESHOLDS.none || (signs.coverage === 0 && signs.similarity < LEAST_SIMILARITY[rankings.ranker]);
  const outcome = isUnrelated ? 'none' : confidence >= THRESHOLDS.match && !isByChance ? 'match' : 'ambiguous';
  const similarity = rankings.byMeaning ? `, has similarity ${signs.similarity.toFixed(2)}` : '';
  const evidence = `holds ${Math.round(signs.coverage * 100)}% of the question${similarity} and leads by ${Math.round(signs.lead * 100)}%`;
  return {
    outcome,
    signs,
    reason: `the first ${evidence}: confidence ${confidence.toFixed(2)}, where a match needs ${THRESHOLDS.match}`,
  };
}

function readSigns(
  { tree }: SearchIndex,
  query: Query,
  top: Candidate,
  { ranking, byWords, byMeaning }: Rankings,
): Signs {
  const isOwn = ({ entry }: Candidate): boolean => tree.group[entry] === tree.group[top.entry];
  // An area above a page is no rival to it.
  const scoreRival = (list: Candidate[]): number =>
    list.find((other) => !isOwn(other) && !tree.isWithin(top.entry, other.entry))?.score ?? 0;
  const measureLead = (own: number, list: Candidate[]): number =>
    Math.min(LONGEST_LEAD, (own - scoreRival(list)) / (Math.max(own, scoreRival(list)) || 1));
  const area = tree.tableArea.get(top.entry) ?? top.entry;
  const telling = query.terms.filter(({ stop, extra }) => !stop && !extra);
  const held = telling.filter(({ postings }) => postings?.weightIn(top.entry) || postings?.weightIn(area));
  const weigh = (terms: QueryTerm[]): number => sumBy(terms, ({ weight }) => weight);
  const own = byWords.find(isOwn)?.score ?? 0;
  const similarity = byMeaning?.cosineFor(top.entry) ?? 0;
  return {
    constant: 1,
    lead: measureLead(top.score, ranking),
    wordsLead: measureLead(own, byWords),
    strength: Math.log(0.05 + own / (weigh(query.terms.filter(({ extra }) => !extra)) || 1)),
    words: Math.log(1 + held.length),
    coverage: weigh(held) / (weigh(telling) || 1),
    titled: weigh(held.filter(({ postings }) => postings?.isInTitle(top.entry))) / (weigh(telling) || 1),
    similarity,
    similarityLead: byMeaning ? Math.min(0.3, similarity - scoreRival(byMeaning.candidates)) : 0,
  };
}
