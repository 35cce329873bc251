import type { SearchIndex } from '../index/search-index.ts';
import type { Outcome } from '../result.ts';
import type { Candidate } from './lexical.ts';
import type { Query } from './query.ts';

export interface Judgement {
  outcome: Outcome;
  reason: string;
}

/** The share of the question's weight that an entry, or the table that it is a case of, has words for. */
export function coverageOf({ shape }: SearchIndex, { terms }: Query, entry: number): number {
  const area = shape.tableArea.get(entry) ?? entry;
  let [held, total] = [0, 0];
  for (const { postings, weight, extra } of terms) {
    const has = postings && postings.weightIn(entry) + postings.weightIn(area) > 0;
    if (has) held += weight;
    if (has || !extra) total += weight;
  }
  return total > 0 ? held / total : 0;
}

/** The best candidate that competes with this entry. The area above a page is no rival to it. */
export function rivalOf({ shape }: SearchIndex, entry: number, candidates: Candidate[]): Candidate | undefined {
  return candidates.find(
    (other) => shape.group[other.entry] !== shape.group[entry] && !shape.isWithin(entry, other.entry),
  );
}

export function judgeByWords(index: SearchIndex, query: Query, candidates: Candidate[]): Judgement {
  const [top] = candidates;
  if (!top) return { outcome: 'none', reason: 'no page has any of these words' };
  const coverage = coverageOf(index, query, top.entry);
  const lead = 1 - (rivalOf(index, top.entry, candidates)?.score ?? 0) / top.score;
  const reason = `the first has ${percent(coverage)} of the question's weight, and leads the next by ${percent(lead)}`;
  if (coverage < 0.25) return { outcome: 'none', reason };
  return { outcome: coverage >= 0.45 && lead * coverage >= 0.2 ? 'match' : 'ambiguous', reason };
}

export function judgeFused(
  index: SearchIndex,
  query: Query,
  fused: Candidate[],
  byWords: Candidate[],
  byMeaning: Candidate[],
): Judgement {
  return judgeByWords(index, query, byWords);
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
