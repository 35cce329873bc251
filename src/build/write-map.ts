import { renderTwins } from '../compile/twins.ts';
import { writeFiles } from '../emit/files.ts';
import type { Prepared } from './prepare.ts';

/** Writes all that agents read: `_map/`, `llms.txt` and the twins. `earlier` is the output that this one replaces. */
export async function writeMap({ compiled, map }: Prepared, dir: string, earlier?: string): Promise<void> {
  await writeFiles(dir, compiled.files, earlier);
  await writeFiles(dir, renderTwins(map), earlier);
}
