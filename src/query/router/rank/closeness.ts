import { TEXT_START } from '../../../model/search-layout.ts';
import type { Occurrence } from '../index/postings.ts';
import type { Query, QueryTerm } from './query.ts';
import { TUNING } from './tuning.ts';

const NEAR = 5;

type Found = Map<QueryTerm, Occurrence[]>;

export function findOccurrences(query: Query, entry: number): Found {
  return new Map(query.terms.map((term) => [term, term.postings?.occurrencesIn(entry) ?? []]));
}

/** What a page earns beyond its words: for the question's phrases, and for one passage that holds many of them. */
export function closeness(query: Query, entry: number): number {
  const found = findOccurrences(query, entry);
  return phraseScore(query, found) + TUNING.passage * bestPassage(found);
}

export function phraseScore({ pairs }: Query, found: Found): number {
  let score = 0;
  for (const { first, second, gap } of pairs) {
    const others = found.get(second) ?? [];
    let [phrases, nears, from] = [0, 0, 0];
    for (const { place, heading } of found.get(first) ?? []) {
      while ((others[from]?.place ?? Infinity) < place - NEAR) from++;
      let [phrase, near] = [false, false];
      for (let at = from; (others[at]?.place ?? Infinity) <= place + NEAR; at++) {
        const apart = (others[at] as Occurrence).place - place;
        near = true;
        phrase ||= apart > 0 && apart <= gap;
      }
      const count = heading || place < TEXT_START ? 2 : 1;
      if (phrase) phrases += count;
      if (near && !first.stop && !second.stop) nears += count;
    }
    const weight = Math.sqrt(first.weight * second.weight);
    score += weight * ((TUNING.phrase * phrases) / (phrases + 1) + (TUNING.near * nears) / (nears + 1));
  }
  return score;
}

/** The most weight that one stretch of the text holds. Words of the title and the line hold for every stretch. */
function bestPassage(found: Found): number {
  let always = 0;
  const hits: { place: number; term: QueryTerm }[] = [];
  for (const [term, occurrences] of found) {
    if (term.stop || term.extra) continue;
    if ((occurrences[0]?.place ?? Infinity) < TEXT_START) always += term.weight;
    else for (const { place } of occurrences) hits.push({ place, term });
  }
  hits.sort((a, b) => a.place - b.place);
  const counts = new Map<QueryTerm, number>();
  let [best, held, from] = [0, 0, 0];
  for (const { place, term } of hits) {
    if (!counts.get(term)) held += term.weight;
    counts.set(term, (counts.get(term) ?? 0) + 1);
    for (let old = hits[from]; old && old.place <= place - TUNING.passageWidth; old = hits[++from]) {
      counts.set(old.term, (counts.get(old.term) ?? 0) - 1);
      if (!counts.get(old.term)) held -= old.term.weight;
    }
    best = Math.max(best, held);
  }
  return always + best;
}
