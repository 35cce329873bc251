import type { Row, Table } from '../../model/format.ts';
import { inForce } from '../../model/period.ts';
import { listLineage, listNearby } from '../lineage.ts';
import type { PublishedMap } from '../map.ts';
import { handOffText } from './document.ts';
import { idText } from './options.ts';
import { currentText, doubtText } from './revisions.ts';
import { periodText, type RowOptions, rowText } from './row.ts';

/**
 * Rows, each with its hand-offs and other revisions indented beneath it. Given a date, a revision that is not in
 * force is named under the one that is, and keeps a row of its own only if nothing else would mention it.
 * A heading opens each group of the authors' navigation. `beneath` has more to indent under an area's row, by its id.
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
    // With no date every revision has a row, so each names only those nearest to it.
    const nearby = date === undefined || row.kind === 'area' ? listNearby(chain, row.id) : undefined;
    const others = (nearby?.revisions ?? listLineage(chain, row.id)).filter(({ id }) => id !== row.id);
    for (const { id } of others) mentioned.add(id);
    const named = others.map(({ id, period }) => {
      const title = id !== null && date !== undefined && titles.get(id);
      return `${idText(id, options)}${title && title !== row.title ? ` ${title}` : ''} (${periodText(period, options)})`;
    });
    const doubt = doubtText(chain, row.id, options);
    const label = nearby?.earlier || nearby?.later ? 'Nearest revisions' : 'Other revisions';
    notes.set(row, [...(doubt ? [doubt] : []), `${label}: ${named.join('; ')}`]);
  }

  const handOffsByRow = Map.groupBy(handOffs, ({ from }) => from);
  const texts = rows.map(async (row) => {
    if (row.chain && !notes.has(row)) return [];
    const lapsed = date !== undefined && !inForce(row.period, date);
    const under = [
      ...(lapsed ? [await currentText(map, row, date, options)] : []),
      ...(notes.get(row) ?? []),
      ...(handOffsByRow.get(row.id) ?? []).map((handOff) => handOffText(handOff, options)),
    ];
    const inner = beneath?.get(row.id)?.split('\n').filter(Boolean) ?? [];
    return [rowText(row, options), ...[...under, ...inner].map((note) => `  ${note}`)];
  });
  let group: string | undefined;
  const grouped = (await Promise.all(texts)).map((text, index) => {
    if (text.length === 0 || rows[index]?.group === group) return text;
    group = rows[index]?.group;
    return ['', group === undefined ? 'In no group:' : `In the group “${group}”:`, ...text];
  });
  return grouped.flat().join('\n');
}
