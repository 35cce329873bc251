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
  return inOrderOf(
    turns.sort((a, b) => a.turn - b.turn),
    ranking,
  );
}

/** Scores stay with the places, so that they still fall from first to last. */
export function inOrderOf(order: { entry: number }[], ranking: Candidate[]): Candidate[] {
  return ranking.map(({ entry, score }, place) => ({ entry: order[place]?.entry ?? entry, score }));
}
