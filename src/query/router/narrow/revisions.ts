import type { Day } from '../../../model/day.ts';
import type { Row } from '../../../model/format.ts';
import type { PublishedMap } from '../../map.ts';
import { standingOn } from '../../standing.ts';
import type { Inquiry } from '../inquiry.ts';
import { hintedRevisions, withHinted } from './hinted.ts';
import { ASK_FOR_A_DAY, counted, daysOf, type Narrowed } from './narrowed.ts';

/** A fork leaves several successors in force. More than this would crowd out the other results. */
const MOST_REVISIONS = 3;

/** The revisions of this page's rule that are in force on a day: itself, or those before or after it. */
export async function revisionsOn(map: PublishedMap, row: Row, day: Day): Promise<Row[]> {
  if (!row.period) return [row];
  const { state, current } = await standingOn(map, row, day);
  if (state === 'in-force') return [row];
  const rows = await Promise.all(current.map((id) => (id === null ? undefined : map.row(id))));
  return rows.filter((each) => each !== undefined);
}

export async function revisionNotes(map: PublishedMap, row: Row): Promise<string[]> {
  const revisions = (row.chain && (await map.chain(row))?.revisions) || [];
  const partly = revisions.find(({ id }) => id === row.id)?.successors.flatMap(({ only }) => only ?? []) ?? [];
  return [
    ...(revisions.length > 1 ? [`${counted(revisions.length - 1, 'revision')}.`] : []),
    ...(partly.length > 0 ? [`Later revisions replace it only for ${partly.join('; ')}.`] : []),
  ];
}

/** Puts the revision in force in place of the one whose words were found. A page asked for by name keeps its place. */
export async function narrowByDate(inquiry: Inquiry, row: Row, literal: boolean): Promise<Narrowed> {
  const { map } = inquiry.index;
  const days = daysOf(inquiry);
  const onDays = await Promise.all(days.map((day) => revisionsOn(map, row, day)));
  const current = [...new Map(onDays.flat().map((each) => [each.id, each])).values()].slice(0, MOST_REVISIONS);
  const rows = await Promise.all(current.map(async (each) => ({ row: each, notes: await revisionNotes(map, each) })));
  const [first] = rows;
  if (!first) {
    const [nearest = row] = literal ? [] : await revisionsOn(map, row, inquiry.options.asOf);
    const notes = [
      `Not in force on ${days[0]}, and this map has no revision of it that is.`,
      ...(await revisionNotes(map, nearest)),
    ];
    return { rows: [{ row: nearest, notes }], facts: [], settled: false };
  }
  const replaced = !current.some(({ id }) => id === row.id);
  if (replaced && literal && !inquiry.date) {
    const notes = [`Not in force on ${days[0]}: see ${current.map(({ id }) => id).join(' and ')}.`];
    return { rows: [{ row, notes }, ...rows], facts: [], settled: false };
  }
  if (replaced && row.period?.ended) first.notes.push(`It replaces ${row.id}, which has the question's words.`);
  const hinted = literal ? [] : await hintedRevisions(inquiry, first.row);
  if (hinted.length > 0) return withHinted({ rows, facts: [] }, hinted);
  const changed =
    new Set(onDays.filter((each) => each.length > 0).map((each) => each.map(({ id }) => id).join())).size > 1;
  return { rows, facts: [], settled: rows.length === 1, ...(changed && { ask: ASK_FOR_A_DAY }) };
}
