import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { filesIn } from '../harness/files.ts';
import { type Program, type ProgramOptions, succeeded } from '../harness/program.ts';
import type { Workspace } from '../harness/workspace.ts';
import { generatePages } from '../pages/generate.ts';

const PAGES = 100;

export const KINDS = ['map', 'site'] as const;
export type Kind = (typeof KINDS)[number];

/** A content folder, and what an undisturbed build makes of it. */
export interface Edition {
  built: string;
  digest: string;
  seconds: number;
  build(out: string, options?: Partial<ProgramOptions>): Program;
}

const made = new Map<Kind, [Edition, Edition]>();

/** Two folders that share no page, so that any mixture of their builds shows. */
export async function buildEditions(workspace: Workspace, kind: Kind): Promise<[Edition, Edition]> {
  const edition = async (seed: number): Promise<Edition> => {
    const dir = join(workspace.root, `edition-${seed}`);
    if (!existsSync(dir)) await generatePages(dir, PAGES, seed);
    const build: Edition['build'] = (out, options) =>
      workspace.fingerpost(['build', dir, '--out', out, ...(kind === 'map' ? ['--no-site'] : [])], options);
    const built = workspace.empty(`${kind}-${seed}`);
    const { seconds } = await succeeded(build(built));
    return { built, digest: hashFolder(built), seconds, build };
  };
  const editions = made.get(kind) ?? [await edition(1), await edition(2)];
  made.set(kind, editions);
  return editions;
}

/** Of every name and byte. Pagefind's own index varies from run to run, so only its fragments, one a page, count. */
export function hashFolder(out: string): string {
  if (!existsSync(out)) return 'absent';
  const hash = createHash('sha256');
  for (const path of filesIn(out)) {
    if (path.startsWith('_pagefind/') && !path.startsWith('_pagefind/fragment/')) continue;
    hash.update(`${path}\0`).update(readFileSync(join(out, path)));
  }
  return hash.digest('hex');
}

/** Whatever lies beside an output that should be alone in its folder. */
export function besides(out: string): string[] {
  return readdirSync(dirname(out)).filter((name) => name !== basename(out));
}

export function leftoverProblems(out: string, temporary: string, allowed = 0): string[] {
  return Object.entries({ 'beside the output': besides(out), 'in the temporary folder': readdirSync(temporary) })
    .filter(([, names]) => names.length > allowed)
    .map(([place, names]) => `Left ${place}: ${names.join(', ')}`);
}
