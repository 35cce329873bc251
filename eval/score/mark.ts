import type { Day } from '../../src/model/day.ts';
import type { Question } from '../../src/model/questions.ts';
import type { PublishedMap } from '../../src/query/map.ts';
import { judge, type Verdict } from '../../src/query/router/judge.ts';
import { SHORTLIST_LENGTH } from '../../src/query/router/result.ts';
import { type Attempt, DEPTH } from '../arm.ts';

export type Timed = Attempt & { seconds: number };

/** An attempt, and what the scorer makes of it. */
export interface Marked {
  question: Question;
  attempt: Timed;
  verdict: Verdict;
  /** The top 8 hold what is needed, where a decision table stands in for any of its documents. */
  reached: boolean;
  /** It claimed one clear answer, and that answer is not a wanted one. */
  wrongMatch: boolean;
}

/** The one scorer for every arm. It stands on the judge that `check` uses for route tests. */
export async function mark(map: PublishedMap, question: Question, attempt: Timed, today: Day): Promise<Marked> {
  const verdict = await judge(map, question, attempt.ids.slice(0, DEPTH), today);
  const shortlist = attempt.ids.slice(0, SHORTLIST_LENGTH);
  const listed = async (id: string): Promise<boolean> =>
    shortlist.includes(id) || shortlist.includes((await map.find(id))?.row.case?.area ?? '');
  const found = await Promise.all(
    verdict.wanted.map(async (accepted) => (await Promise.all(accepted.map(listed))).includes(true)),
  );
  return {
    question,
    attempt,
    verdict,
    reached: found.includes(true) && (question.needs === 'any' || !found.includes(false)),
    wrongMatch: attempt.outcome === 'match' && !verdict.wanted.flat().includes(attempt.ids[0] ?? ''),
  };
}

export function inTop({ verdict }: Marked, places: number): boolean {
  return verdict.rank !== undefined && verdict.rank <= places;
}

/** Not right at the first try: `needs: all` is allowed a place for each document that it needs. */
export function isMiss(marked: Marked): boolean {
  const { verdict, question, wrongMatch } = marked;
  if (!verdict.answerable) return wrongMatch;
  return !inTop(marked, question.needs === 'all' ? verdict.wanted.length : 1) || verdict.outranking.length > 0;
}

/** An id such as `revisions/12` puts its question in the group `revisions`. */
export function questionGroup({ id }: Question): string | undefined {
  return /^([^/]+)\//.exec(id)?.[1];
}
