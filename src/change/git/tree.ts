import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isTextSource, loadSources } from '../../load/sources.ts';
import { FingerpostError } from '../../model/diagnostic.ts';
import type { Sources } from '../../model/sources.ts';
import type { Repository } from './repository.ts';
import { gitBytes } from './run.ts';
import { withScratch } from './scratch.ts';

export interface TreeEntry {
  mode: string;
  object: string;
  /** Only for what Fingerpost reads: documents, settings and questions. */
  bytes?: Uint8Array;
}

/** The content folder as one commit has it. */
export interface Snapshot {
  /** Every file, symlink and submodule, by its path in the content folder. */
  entries: Map<string, TreeEntry>;
  sources: Sources;
}

/** Reads the content folder from git's objects. The working tree and the index are not touched, and no filter runs. */
export async function readSnapshot({ root, prefix }: Repository, commit: string): Promise<Snapshot> {
  const listing = await gitBytes(root, ['ls-tree', '-r', '-z', '--full-tree', commit, '--', prefix || '.'], {
    env: { GIT_LITERAL_PATHSPECS: '1' },
  });
  const entries = new Map<string, TreeEntry>();
  for (const record of listing.toString().split('\0')) {
    const [, mode, object, path] = /^(\d+) \w+ (\w+)\t(.+)$/s.exec(record) ?? [];
    if (mode && object && path?.startsWith(prefix)) entries.set(path.slice(prefix.length), { mode, object });
  }
  const texts = [...entries].filter(([path, { mode }]) => (isFile(mode) && isTextSource(path)) || mode === SYMLINK);
  const batch = await gitBytes(root, ['cat-file', '--batch'], {
    input: texts.map(([, { object }]) => `${object}\n`).join(''),
  });
  let offset = 0;
  for (const [path, entry] of texts) {
    const start = batch.indexOf('\n', offset) + 1;
    const size = Number(batch.toString('latin1', offset, start - 1).split(' ')[2]);
    if (Number.isNaN(size))
      throw new FingerpostError(`git lacks the object of ${prefix}${path}. Fetch the whole history, or clone again.`);
    entry.bytes = batch.subarray(start, start + size);
    offset = start + size + 1;
  }
  return { entries, sources: await loadTreeSources(entries) };
}

const SYMLINK = '120000';

export function isFile(mode: string): boolean {
  return mode.startsWith('100');
}

/** Goes through a scratch folder and the one loader, so that a commit and a folder cannot differ on what is content. */
function loadTreeSources(entries: Map<string, TreeEntry>): Promise<Sources> {
  return withScratch(async (scratch) => {
    const safe = [...entries].filter(([path]) => !path.split(/[\\/]/).includes('..'));
    for (const folder of new Set(safe.map(([path]) => dirname(path))))
      await mkdir(join(scratch, folder), { recursive: true });
    for (const [path, { mode, bytes }] of safe) if (isFile(mode)) await writeFile(join(scratch, path), bytes ?? '');
    // Links come last, so that nothing is ever written through one.
    for (const [path, { mode, bytes = [] }] of safe) {
      if (mode === SYMLINK) await symlink(Buffer.from(bytes), join(scratch, path)).catch(() => {});
    }
    return loadSources(scratch);
  });
}
