import type { Day } from '../../model/day.ts';
import type { Question } from '../../model/questions.ts';
import type { PublishedMap } from '../map.ts';
import { revisionsOn } from './narrow/revisions.ts';

/** How a list of ids fares against a question's labels. */
export interface Verdict {
  /** False when the map has no answer. */
  answerable: boolean;
  /** The place, from 1, at which the list has all that the question needs. Absent if it never does. */
  rank?: number;
  /** For each gold id, the ids that count as it. */
  wanted: string[][];
  /** The `not` ids that come before the first wanted one. */
  outranking: string[];
  /** Ids in the question that the map does not have. */
  unknown: string[];
}

/** Scores `ids`, best first. Without `as_of`, a gold id stands for its revision in force `today`. */
export async function judge(
  map: PublishedMap,
  question: Pick<Question, 'gold' | 'needs' | 'also' | 'not' | 'as_of'>,
  ids: string[],
  today: Day,
): Promise<Verdict> {
  const unknown = new Set<string>();
  const resolve = async (reference: string, inForce: boolean): Promise<string[]> => {
    const { row } = (await map.find(reference)) ?? {};
    if (!row) unknown.add(reference);
    const current = row && inForce ? await revisionsOn(map, row, today) : [];
    return current.length > 0 ? current.map(({ id }) => id) : [row?.id ?? reference];
  };
  const resolveAll = async (references: string[], inForce: boolean): Promise<string[]> => [
    ...new Set((await Promise.all(references.map((reference) => resolve(reference, inForce)))).flat()),
  ];
  const also = new Map(Object.entries(question.also));
  const wanted = await Promise.all(
    question.gold.map((gold) => resolveAll([gold, ...(also.get(gold) ?? [])], !question.as_of)),
  );
  const unwanted = await resolveAll(question.not, false);

  const places = wanted.map((accepted) => ids.findIndex((id) => accepted.includes(id)) + 1 || Infinity);
  const firstWanted = Math.min(...places);
  const rank = question.needs === 'all' && places.length > 0 ? Math.max(...places) : firstWanted;
  return {
    answerable: wanted.length > 0,
    ...(Number.isFinite(rank) && { rank }),
    wanted,
    outranking: ids.slice(0, firstWanted - 1).filter((id) => unwanted.includes(id)),
    unknown: [...unknown].sort(),
  };
}
