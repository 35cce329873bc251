import type { EntryTree } from '../index/entry-tree.ts';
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
  /** For a decision table all of whose facts the question gives: how many they are. */
  settledAxes?: number;
}

export interface LexicalRanking {
  candidates: Candidate[];
  /** Every entry's score by its words alone, to compare the members of a group. */
  scores: Float32Array;
}

/** BM25F over all entries, then the best groups again by how close together their words stand. */
export function rankByWords(index: SearchIndex, query: Query, within: number | undefined): LexicalRanking {
  const { tree } = index;
  const scores = scoreEntries(index, query);
  const prior = (entry: number): number =>
    (tree.has(entry, 'emptyArea') ? TUNING.empty : 1) *
    (query.timed && tree.has(entry, 'dated') ? TUNING.dated : 1) *
    (1 + TUNING.linked * Math.log2(1 + (tree.linked[entry] ?? 0)));
  const candidates = bestGroups(index, scores, within).map(({ entry, score }) => {
    const parent = tree.parent[entry] ?? -1;
    // A case has its area's words already, and the root speaks of everything.
    const above = parent > 0 && !tree.has(entry, 'case') ? Math.min(score, scores[parent] ?? 0) : 0;
    const area = tree.tableArea.get(entry);
    const close = Math.max(
      closeness(query, entry),
      area === undefined ? 0 : closeness(query, area) * inheritanceFrom(tree, area),
    );
    return { entry, score: (score + close + titleScore(index, query, entry) + TUNING.area * above) * prior(entry) };
  });
  candidates.sort((a, b) => b.score - a.score || a.entry - b.entry);
  const floor = (candidates[0]?.score ?? 0) * TUNING.stopWordsOnly;
  const isTelling = (entry: number): boolean =>
    query.terms.some(({ stop, postings }) => !stop && postings?.weightIn(entry));
  return { candidates: candidates.filter(({ entry, score }) => score >= floor || isTelling(entry)), scores };
}

/** "Taxi limit" is more surely the page about the taxi limit than "History of the taxi limit" is. */
function titleScore({ tree }: SearchIndex, { terms }: Query, entry: number): number {
  const held = terms.filter(({ postings, stop }) => !stop && postings?.isInTitle(entry));
  const share = Math.min(1, held.length / (tree.titleTerms[entry] || 1));
  return TUNING.wholeTitle * share * held.reduce((sum, { weight }) => sum + weight, 0);
}

/** An area with one table is in its group, and speaks for it. One with several also speaks of the others. */
function inheritanceFrom(tree: EntryTree, area: number): number {
  return tree.group[tree.cases.get(area)?.[0] ?? -1] === tree.group[area]
    ? TUNING.inheritance
    : TUNING.sharedInheritance;
}

function scoreEntries({ file, tree }: SearchIndex, query: Query): Float32Array {
  const scores = new Float32Array(file.entries);
  const worth = (frequency: number): number => frequency / (frequency + TUNING.saturation);
  for (const { postings, weight } of query.terms) {
    if (!postings) continue;
    const { entries, weights, titled } = postings;
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at] as number;

      scores[entry] =
        (scores[entry] as number) + weight * (worth(weights[at] as number) + TUNING.title * (titled[at] as number));
    }
    // "Intern" and "London" are words of the table, which none of its cases need contain.
    for (const [area, cases] of tree.cases) {
      const inherited = postings.weightIn(area) * inheritanceFrom(tree, area);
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
export function bestGroups(index: SearchIndex, scores: Float32Array, within: number | undefined): Candidate[] {
  const { tree } = index;
  const best: Candidate[] = [];
  let floor = 0;
  // The root is entry 0. With no text of its own it is only hop 0, which the reader has already.
  for (let entry = Number(tree.has(0, 'emptyArea')); entry < scores.length; entry++) {
    const score = scores[entry] as number;
    if (score <= floor || !index.has(entry) || !tree.isWithin(entry, within)) continue;
    if (tree.has(entry, 'joinsGroup')) {
      const rival = best.findIndex((other) => tree.group[other.entry] === tree.group[entry]);
      if ((best[rival]?.score ?? 0) >= score) continue;
      if (rival >= 0) best.splice(rival, 1);
    }
    best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { entry, score });
    if (best.length > CANDIDATES) best.pop();
    if (best.length === CANDIDATES) floor = best.at(-1)?.score ?? 0;
  }
  return best;
}
