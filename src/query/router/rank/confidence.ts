import type { SearchIndex } from '../index/search-index.ts';
import type { Outcome } from '../result.ts';
import type { DenseRanking } from './dense.ts';
import type { Candidate } from './lexical.ts';
import type { Query } from './query.ts';

/*
 * The log-odds that the first result is right, by logistic regression over labelled questions on several maps.
 * A lead counts only so far: on a small map, any page that shares a word with the question leads by a long way.
 */
const BY_WORDS = { base: -1.8, lead: 5.7, longestLead: 0.6, strength: 1.6, words: 1.6 };
const FUSED = { base: -3.6, gap: 12.4, widestGap: 0.3, similarity: 4.5, words: 0.4 };
/** For each of the first two axes of a decision table whose every fact the question gives. */
const SETTLED_AXIS = 0.75;
const MATCH_FROM = 1.75;
const NONE_BELOW = -1.4;

export interface Judgement {
  outcome: Outcome;
  reason: string;
}

const NOTHING: Judgement = { outcome: 'none', reason: 'no page has any of these words' };

export function judgeByWords(index: SearchIndex, query: Query, ranking: Candidate[]): Judgement {
  const [top] = ranking;
  if (!top) return NOTHING;
  const lead = 1 - rivalScore(index, top, ranking) / top.score;
  const strength = top.score / (query.terms.reduce((sum, { weight, extra }) => sum + (extra ? 0 : weight), 0) || 1);
  const words = wordsHeld(index, query, top.entry);
  const odds =
    BY_WORDS.base +
    BY_WORDS.lead * Math.min(lead, BY_WORDS.longestLead) +
    BY_WORDS.strength * Math.log(strength + 0.02) +
    BY_WORDS.words * Math.log(1 + words);
  return judgement(
    odds,
    top,
    `has ${words} of the telling words, at strength ${strength.toFixed(2)}, and leads by ${Math.round(lead * 100)}%`,
  );
}

export function judgeFused(index: SearchIndex, query: Query, ranking: Candidate[], dense: DenseRanking): Judgement {
  const [top] = ranking;
  if (!top) return NOTHING;
  const gap = top.score - rivalScore(index, top, ranking);
  const similarity = dense.cosineFor(top.entry);
  const odds =
    FUSED.base +
    FUSED.gap * Math.min(gap, FUSED.widestGap) +
    FUSED.similarity * similarity +
    FUSED.words * Math.log(1 + wordsHeld(index, query, top.entry));
  return judgement(odds, top, `has similarity ${similarity.toFixed(2)}, and leads by ${gap.toFixed(2)}`);
}

function judgement(given: number, top: Candidate, evidence: string): Judgement {
  const odds = given + Math.min(top.settledAxes ?? 0, 2) * SETTLED_AXIS;
  const outcome = odds >= MATCH_FROM ? 'match' : odds < NONE_BELOW ? 'none' : 'ambiguous';
  const confidence = (value: number): string => (1 / (1 + Math.exp(-value))).toFixed(2);
  return {
    outcome,
    reason: `the first ${evidence}: confidence ${confidence(odds)}, where a match needs ${confidence(MATCH_FROM)}`,
  };
}

/** The best score that competes with the first. An area above a page is no rival to it. */
function rivalScore({ tree }: SearchIndex, { entry }: Candidate, ranking: Candidate[]): number {
  return ranking.find((other) => !tree.isWithin(entry, other.entry))?.score ?? 0;
}

/** How many of the question's telling words an entry has, or the table that it is a case of. */
function wordsHeld({ tree }: SearchIndex, { terms }: Query, entry: number): number {
  const area = tree.tableArea.get(entry) ?? entry;
  return terms.filter(
    ({ postings, stop, extra }) => !stop && !extra && (postings?.weightIn(entry) || postings?.weightIn(area)),
  ).length;
}
