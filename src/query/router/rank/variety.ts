import type { SearchIndex } from '../index/search-index.ts';
import { SHORTLIST_LENGTH } from '../result.ts';
import type { Candidate } from './lexical.ts';
import type { Query } from './query.ts';

const MOST_ALIKE = 2;

/** When nothing convinces, eight pages found for one and the same word are a poor list. Other guesses come first. */
export function vary({ terms }: Query, ranking: Candidate[]): Candidate[] {
  const counts = new Map<string, number>();
  const turns = ranking.map(({ entry }) => {
    const words = terms
      .flatMap(({ word, stop, extra, postings }) => (!stop && !extra && postings?.weightIn(entry) ? word : []))
      .join();
    const before = counts.get(words) ?? 0;
    counts.set(words, before + 1);
    return { entry, turn: Math.floor(before / MOST_ALIKE) };
  });
  return reorder(
    turns.sort((a, b) => a.turn - b.turn),
    ranking,
  );
}

/**
 * A decision table stands for many documents, and is often asked about in words that it does not declare. So
 * where no page is a clear fit, the best tables that were found at all keep the shortlist's last places.
 */
export function keepTables({ tree }: SearchIndex, ranking: Candidate[], count: number): Candidate[] {
  const tables = ranking.filter(({ entry }) => tree.isInTable(entry)).slice(0, count);
  const others = ranking.filter((candidate) => !tables.includes(candidate)).slice(0, SHORTLIST_LENGTH - tables.length);
  const isKept = (candidate: Candidate): boolean => tables.includes(candidate) || others.includes(candidate);
  return reorder([...ranking.filter(isKept), ...ranking.filter((candidate) => !isKept(candidate))], ranking);
}

/** Scores stay with the places, so that they still fall from first to last. */
export function reorder(order: { entry: number }[], ranking: Candidate[]): Candidate[] {
  return ranking.map(({ entry, score }, place) => ({ entry: order[place]?.entry ?? entry, score }));
}
