import type { SearchIndex } from '../index/search-index.ts';
import { closeness } from './closeness.ts';
import type { Query } from './query.ts';
import { TUNING } from './tuning.ts';

/** How many groups are ranked, and how many of those are looked at closely. */
export const CANDIDATES = 40;

/** The best entry of one group. */
export interface Candidate {
  entry: number;
  score: number;
}

export interface LexicalRanking {
  candidates: Candidate[];
  /** Every entry's score by its words alone, to compare the members of a group. */
  scores: Float32Array;
}

/** BM25F over all entries, then the best groups again by how close together their words stand. */
export function rankByWords(index: SearchIndex, query: Query, within: number | undefined): LexicalRanking {
  const { shape } = index;
  const scores = scoreEntries(index, query);
  const prior = (entry: number): number => (shape.has(entry, 'empty') && shape.has(entry, 'area') ? TUNING.empty : 1);
  const candidates = bestGroups(index, scores, within).map(({ entry, score }) => {
    const parent = shape.parent[entry] ?? -1;
    // A case has its area's words already, and the root speaks of everything.
    const above = parent > 0 && !shape.has(entry, 'case') ? Math.min(score, scores[parent] ?? 0) : 0;
    const area = shape.tableArea.get(entry);
    const close = Math.max(
      closeness(query, entry),
      area === undefined ? 0 : closeness(query, area) * TUNING.inheritance,
    );
    return { entry, score: (score + close + TUNING.area * above) * prior(entry) };
  });
  return { candidates: candidates.sort((a, b) => b.score - a.score || a.entry - b.entry), scores };
}

function scoreEntries({ file, shape }: SearchIndex, query: Query): Float32Array {
  const scores = new Float32Array(file.entries);
  const worth = (frequency: number): number => frequency / (frequency + TUNING.saturation);
  for (const { postings, weight } of query.terms) {
    if (!postings) continue;
    const { entries, weights } = postings;
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at] as number;
      scores[entry] = (scores[entry] as number) + weight * worth(weights[at] as number);
    }
    // "Intern" and "London" are words of the table, which none of its cases need contain.
    for (const [area, cases] of shape.cases) {
      const inherited = postings.weightIn(area) * TUNING.inheritance;
      if (inherited === 0) continue;
      for (const entry of cases) {
        const own = postings.weightIn(entry);
        scores[entry] = (scores[entry] as number) + weight * (worth(own + inherited) - worth(own));
      }
    }
  }
  return scores;
}

/** The best entry of each of the best groups, best first. Scores of zero and below are passed over. */
export function bestGroups({ shape }: SearchIndex, scores: Float32Array, within: number | undefined): Candidate[] {
  const best: Candidate[] = [];
  let floor = 0;
  for (let entry = 0; entry < scores.length; entry++) {
    const score = scores[entry] as number;
    if (score <= floor || (within !== undefined && !shape.isWithin(entry, within))) continue;
    if (shape.has(entry, 'joinsGroup')) {
      const rival = best.findIndex((other) => shape.group[other.entry] === shape.group[entry]);
      if ((best[rival]?.score ?? 0) >= score) continue;
      if (rival >= 0) best.splice(rival, 1);
    }
    best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { entry, score });
    if (best.length > CANDIDATES) best.pop();
    if (best.length === CANDIDATES) floor = best.at(-1)?.score ?? 0;
  }
  return best;
}
