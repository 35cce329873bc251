import type { Row, Table } from '../../model/format.ts';
import { inForce } from '../../model/period.ts';
import type { PublishedMap } from '../map.ts';
import { lineageOf, standingIn } from '../standing.ts';
import { handOffText } from './document.ts';
import { idText } from './options.ts';
import { currentText } from './revisions.ts';
import { periodText, type RowOptions, rowText } from './row.ts';

/**
 * Rows, each with its hand-offs and other revisions indented beneath it. Given a date, a revision that is not in
 * force is named under the one that is, and keeps a row of its own only if nothing else would mention it.
 * `beneath` has more to indent under an area's row, by its id.
 */
export async function rowsText(
  map: PublishedMap,
  rows: Row[],
  handOffs: Table['handOffs'],
  options: RowOptions,
  beneath?: Map<string, string>,
): Promise<string> {
  const { date } = options;
  const chains = await Promise.all(rows.map((row) => map.chain(row)));
  const leads = (row: Row): boolean => date === undefined || row.kind === 'area' || inForce(row.period, date);
  const titles = new Map(rows.map(({ id, title }) => [id, title]));
  const mentioned = new Set<string | null>();
  const notes = new Map<Row, string[]>();
  const related = rows.flatMap((row, index) => (chains[index] ? { row, chain: chains[index] } : []));

  for (const { row, chain } of [
    ...related.filter(({ row }) => leads(row)),
    ...related.filter(({ row }) => !leads(row)),
  ]) {
    if (!leads(row) && mentioned.has(row.id)) continue;
    const others = lineageOf(chain, row.id).filter(({ id }) => id !== row.id);
    for (const { id } of others) mentioned.add(id);
    const named = others.map(({ id, period }) => {
      const title = id !== null && date !== undefined && titles.get(id);
      return `${idText(id, options)}${title && title !== row.title ? ` ${title}` : ''} (${periodText(period, options)})`;
    });
    const lapsed = date !== undefined && !inForce(row.period, date);
    notes.set(row, [
      ...(lapsed ? [currentText(standingIn(chain, row, date).current, date, options)] : []),
      `Other revisions: ${named.join('; ')}`,
    ]);
  }

  const handOffsOf = Map.groupBy(handOffs, ({ from }) => from);
  const texts = rows.flatMap((row) => {
    if (row.chain && !notes.has(row)) return [];
    const alone =
      !row.chain && date !== undefined && !inForce(row.period, date) ? [currentText([], date, options)] : [];
    const under = [
      ...(notes.get(row) ?? alone),
      ...(handOffsOf.get(row.id) ?? []).map((handOff) => handOffText(handOff, options)),
    ];
    const inner = beneath?.get(row.id)?.split('\n').filter(Boolean) ?? [];
    return [rowText(row, options), ...[...under, ...inner].map((note) => `  ${note}`)];
  });
  return texts.join('\n');
}
