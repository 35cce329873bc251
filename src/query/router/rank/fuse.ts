import type { SearchIndex } from '../index/search-index.ts';
import { CANDIDATES, type Candidate } from './lexical.ts';
import { TUNING } from './tuning.ts';

const K = 60;

/** Reciprocal rank fusion, by group. What one list lacks counts as coming just after its end. */
export function fuse({ shape }: SearchIndex, byWords: Candidate[], byMeaning: Candidate[]): Candidate[] {
  const share = (list: Candidate[], entry: number): number => {
    const place = list.findIndex((other) => shape.group[other.entry] === shape.group[entry]);
    return 1 / (K + 1 + (place < 0 ? Math.min(list.length + 3, CANDIDATES) : place));
  };
  // Within a group, words tell the members apart better than vectors do.
  const entries = new Map([...byMeaning, ...byWords].map(({ entry }) => [shape.group[entry], entry]));
  return [...entries.values()]
    .map((entry) => ({
      entry,
      score: (1 - TUNING.dense) * share(byWords, entry) + TUNING.dense * share(byMeaning, entry),
    }))
    .sort((a, b) => b.score - a.score || a.entry - b.entry)
    .slice(0, CANDIDATES);
}
