import type { SearchIndex } from '../index/search-index.ts';
import type { DenseRanking } from './dense.ts';
import { CANDIDATES, type Candidate } from './lexical.ts';

const K = 60;
const REORDERED = 16;

/**
 * Reciprocal rank fusion, by group. Ranks cannot tell a wide lead from a narrow one, so the head of the fused
 * list is then put in order by the scores themselves.
 */
export function fuse(
  { tree }: SearchIndex,
  byWords: Candidate[],
  byMeaning: DenseRanking,
  wordsWorth: number,
): Candidate[] {
  const placeIn = (list: Candidate[], entry: number): number =>
    list.findIndex((other) => tree.group[other.entry] === tree.group[entry]);
  const share = (list: Candidate[], entry: number): number => {
    const place = placeIn(list, entry);
    return 1 / (K + 1 + (place < 0 ? Math.min(list.length, CANDIDATES) : place));
  };
  // Within a group, words tell the members apart better than vectors do.
  const entries = new Map([...byMeaning.candidates, ...byWords].map(({ entry }) => [tree.group[entry], entry]));
  const fused = [...entries.values()]
    .map((entry) => ({ entry, score: share(byWords, entry) + share(byMeaning.candidates, entry) }))
    .sort(bestFirst)
    .slice(0, CANDIDATES);
  // The best of each list is always looked at, though the other list may lack it.
  const leaders = [...byWords.slice(0, 2), ...byMeaning.candidates.slice(0, 4)].map(
    ({ entry }) => entries.get(tree.group[entry]) ?? entry,
  );
  const head = new Set([...fused.slice(0, REORDERED).map(({ entry }) => entry), ...leaders]);
  const reordered = [...head]
    .map((entry) => {
      const words = (byWords[placeIn(byWords, entry)] ?? byWords[CANDIDATES - 1])?.score ?? 0;
      const cosine = byMeaning.candidates[placeIn(byMeaning.candidates, entry)]?.score ?? byMeaning.cosineFor(entry);
      return { entry, score: Math.max(cosine, 0) + (wordsWorth * words) / (byWords[0]?.score ?? 1) };
    })
    .sort(bestFirst);
  const tail = fused.filter(({ entry }) => !head.has(entry));
  const scale = (reordered.at(-1)?.score ?? 0) / (tail[0]?.score ?? 1);
  return [...reordered, ...tail.map(({ entry, score }) => ({ entry, score: score * scale }))].slice(0, CANDIDATES);
}

function bestFirst(a: Candidate, b: Candidate): number {
  return b.score - a.score || a.entry - b.entry;
}
