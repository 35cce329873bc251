import { renderTwins } from '../compile/twins.ts';
import type { Output } from '../emit/files.ts';
import { MANIFEST_PATH } from '../model/paths.ts';
import type { Prepared } from './prepare.ts';

/** Writes all that agents read: `_map/`, `llms.txt` and the twins. */
export async function writeMap({ corpus, compiled, map }: Prepared, output: Output): Promise<void> {
  for (const path of compiled.files.keys()) {
    // Every other file is named by its content.
    const key = path === MANIFEST_PATH ? map.manifest.build : '';
    if (!output.keep(path, key)) output.write(path, compiled.files.get(path) ?? '', key);
  }
  const shelf = corpus.shelves?.<string>('twins');
  const keeping = shelf && { shelf, keep: output.keep.bind(output) };
  for await (const file of renderTwins(map, keeping)) output.write(...file);
}
