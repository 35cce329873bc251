import type { Row, Table } from '../../model/format.ts';
import type { PublishedMap } from '../map.ts';

/** A sub-area of up to this many documents costs less inline than the call that would open it. */
const SMALL_AREA = 5;
/** Inlining stops where a folded table would pass this many rows. */
const FOLDED_ROWS = 30;

/** The tables to show beneath their rows: those of small sub-areas, or in a flat map all. `apart` are shown elsewhere. */
export async function inlineTables(map: PublishedMap, table: Table, apart: Row[]): Promise<Map<string, Table>> {
  const flat = map.manifest.tables === 'flat';
  const inline = new Map<string, Table>();
  let count = ownRows(table).length;
  for (let level = [table]; level.length > 0; ) {
    const chosen = level.flatMap(ownRows).filter(({ id, kind, documents = 0 }) => {
      if (kind !== 'area' || inline.has(id) || apart.some((area) => area.id === id)) return false;
      if (flat) return true;
      if (documents > SMALL_AREA || count + documents > FOLDED_ROWS) return false;
      count += documents;
      return true;
    });
    level = [];
    // One at a time, since a flat table may have thousands beneath it.
    for (const row of chosen) level.push(await map.table(row));
    chosen.forEach(({ id }, index) => void inline.set(id, level[index] as Table));
  }
  return inline;
}

/** A table's rows, less those that its decision tables stand for. */
export function ownRows({ id, rows }: Table): Row[] {
  return rows.filter((row) => row.case?.area !== id || row.kind === 'area');
}
