import type { Manifest, Row } from '../model/format.ts';
import type { PublishedMap } from '../query/map.ts';
import { type Note, watchFields } from './traces.ts';

/** A map that notes what is read of it. Pages, tables and chains need no note, since their rows have their hashes. */
export function watchMap(map: PublishedMap, note: Note): PublishedMap {
  const known: Partial<PublishedMap> = {
    manifest: watchFields(map.manifest, {}, (field) => note(`manifest ${field}`)),
    row(id) {
      note(`row ${id}`);
      return map.row(id);
    },
    page: (row) => map.page(row),
    table: (row) => map.table(row),
    chain: (row) => map.chain(row),
  };
  return watchFields(map, known, () => note('manifest build'));
}

/** Answers what `watchMap` noted. A name that is no row's id, such as an alias, may mean another row in any build. */
export function answerFromMap({ manifest }: PublishedMap, rows: Map<string, Row>, kind: string, name: string): unknown {
  return kind === 'manifest' ? manifest[name as keyof Manifest] : (rows.get(name) ?? manifest.build);
}
