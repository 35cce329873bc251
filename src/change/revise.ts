import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadSources } from '../load/sources.ts';
import type { Day } from '../model/day.ts';
import { type Diagnostic, FingerpostError } from '../model/diagnostic.ts';
import type { Sources } from '../model/sources.ts';
import { encodeLike } from './edit/bytes.ts';
import { writeTogether } from './edit/disk.ts';
import { startRevision } from './edit/revise.ts';
import { Workspace } from './edit/workspace.ts';
import { newProblems } from './outcome.ts';
import { Refusal } from './set/refusal.ts';

export interface Revised {
  id: string;
  path: string;
  old: { id: string; path: string };
  /** Other files that had to follow. */
  others: string[];
  /** The headings that were disputed. Their reviews stay with the old text. */
  disputed: string[];
  /** The area above, when its line is written and so needs a decision. */
  gated?: string;
  /** Errors that the revision would cause. With any, nothing was written. */
  errors: Diagnostic[];
  sources: Sources;
}

/** Starts a new revision of a document in the working tree. */
export async function revise(dir: string, reference: string, effective: Day): Promise<Revised> {
  const workspace = new Workspace(await loadSources(dir));
  const oldId = refusing(() => startRevision(workspace, reference, effective));
  const { id, parent = '' } = workspace.node(reference);
  const [path, oldPath] = [workspace.pageOf(id), workspace.pageOf(oldId)];
  const errors = (await newProblems(workspace)).filter(({ severity }) => severity === 'error');
  // The old text is written first: should the run be killed, there is a spare copy and never a loss.
  const changes = [...workspace.changes()].sort(([a], [b]) => Number(b === oldPath) - Number(a === oldPath));
  if (errors.length === 0) {
    const files = new Map<string, Uint8Array>();
    for (const [file, change] of changes) {
      if (change?.text !== undefined)
        files.set(join(dir, file), encodeLike(await readFile(join(dir, change.origin)), change.text));
    }
    await writeTogether(files);
  }
  const above = workspace.corpus.nodes.get(parent);
  const others = changes.map(([file]) => file).filter((file) => file !== path && file !== oldPath);
  const disputed = workspace
    .node(oldId)
    .sections.flatMap(({ heading, review }) => (review?.state === 'disputed' ? heading : []));
  const gated = above?.parent !== undefined && above.lineSource !== 'drafted' ? above.id : undefined;
  return { id, path, old: { id: oldId, path: oldPath }, others, disputed, gated, errors, sources: workspace.sources };
}

function refusing<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new FingerpostError(`${error.message} ${error.hint}`) : error;
  }
}
