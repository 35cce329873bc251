import { existsSync, realpathSync, rmSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { writeFiles } from '../emit/files.ts';
import { assertReplaceable, replaceOutput } from '../emit/output.ts';
import { FingerpostError } from '../model/diagnostic.ts';
import { listHostFiles } from './host-files.ts';
import { type Preparation, type Prepared, type PrepareOptions, prepareMap } from './prepare.ts';
import { writeMap } from './write-map.ts';

export interface BuildOptions extends PrepareOptions {
  out: string;
  /** Writes the site into a folder. Without it, only the map is built. */
  site?: (prepared: Prepared, folder: string) => Promise<void>;
}

/** Checks a content folder and, if it has no errors, replaces the output with its map. */
export async function buildMap(dir: string, { out, site, ...options }: BuildOptions): Promise<Preparation> {
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path)) + sep;
  if (real(dir).startsWith(real(out))) {
    throw new FingerpostError(
      `The output ${out} holds the content, and a build replaces its output whole. Give --out another folder.`,
    );
  }
  assertReplaceable(out);
  const target = resolve(out);
  const preparation = await prepareMap(dir, {
    ...options,
    skip: [target, ...(options.skip ?? [])],
  });
  const { prepared } = preparation;
  if (prepared) {
    await replaceOutput(target, async (staging) => {
      await site?.(prepared, staging);
      options.progress?.('Writing the map');
      await writeMap(prepared, staging, existsSync(target) ? target : undefined);
      const hostFiles = listHostFiles(prepared, site !== undefined);
      // A file that was linked from the earlier output must not be written through.
      for (const path of hostFiles.keys()) rmSync(join(staging, path), { force: true });
      await writeFiles(staging, hostFiles);
    });
  }
  return preparation;
}
