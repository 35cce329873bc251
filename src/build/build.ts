import { existsSync, realpathSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { Output } from '../emit/files.ts';
import { assertReplaceable, replaceOutput } from '../emit/output.ts';
import { FingerpostError } from '../model/diagnostic.ts';
import { memoize } from '../model/memoize.ts';
import { listHostFiles } from './host-files.ts';
import { type Preparation, type Prepared, type PrepareOptions, prepareMap } from './prepare.ts';
import { writeMap } from './write-map.ts';

/** It may call `meanwhile` where it would otherwise wait. */
export type WriteSite = (prepared: Prepared, output: Output, options: { meanwhile(): Promise<void> }) => Promise<void>;

export interface BuildOptions extends PrepareOptions {
  out: string;
  /** Without it, only the map is built. */
  site?: WriteSite;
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
  const { prepared, cache } = preparation;
  if (prepared) {
    await replaceOutput(target, async (staging) => {
      const ledger = prepared.corpus.shelves?.<string>(`output ${target}`);
      const output = new Output(staging, existsSync(target) ? target : undefined, ledger);
      const meanwhile = memoize<void, Promise<void>>(() => {
        options.progress?.('Writing the map');
        return writeMap(prepared, output);
      }, new Map());
      await site?.(prepared, output, { meanwhile });
      await meanwhile();
      for (const [path, content] of listHostFiles(prepared, site !== undefined)) output.write(path, content);
    });
  }
  cache?.save();
  return preparation;
}
