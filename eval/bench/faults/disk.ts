import { spawnSync } from 'node:child_process';
import { cpSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { bytesIn } from '../harness/files.ts';
import { describeEnding, type Ending } from '../harness/program.ts';
import type { Workspace } from '../harness/workspace.ts';
import { buildEditions, type Edition, hashFolder, KINDS, leftoverProblems } from './editions.ts';
import type { Outcome } from './fault.ts';

/** The room that is left, as a share of what the output needs. */
const ROOM = { map: [0, 0.3, 0.6, 0.9], site: [0.1, 0.5, 0.9] };

/** Fills the disk under a build. It must fail in plain words, or succeed whole, and leave nothing behind. */
export async function* disk(workspace: Workspace): AsyncIterable<Outcome> {
  for (const kind of KINDS) {
    const editions = await buildEditions(workspace, kind);
    const trials: Trial[] = [];
    for (const room of ROOM[kind]) trials.push(await buildWithRoom(workspace, editions, 'output', room));
    for (const room of kind === 'site' ? [0, 0.2] : []) {
      trials.push(await buildWithRoom(workspace, editions, 'temporary', room));
    }
    const failed = trials.filter((trial) => trial.failed).length;
    const how = trials.every(({ mounted }) => mounted) ? 'a small tmpfs' : 'a limit on file size';
    yield {
      trial: `A full disk under a build of the ${kind}`,
      result: `${trials.length} builds on ${how}, ${failed} ran out of room`,
      problems: [...trials.flatMap(({ problems }) => problems), ...(failed > 0 ? [] : ['The disk never filled.'])],
    };
  }
}

interface Trial {
  mounted: boolean;
  failed: boolean;
  problems: string[];
}

async function buildWithRoom(
  workspace: Workspace,
  [earlier, next]: [Edition, Edition],
  full: 'output' | 'temporary',
  room: number,
): Promise<Trial> {
  const folders = { output: workspace.empty('disk'), temporary: workspace.empty('disk-tmp') };
  const out = join(folders.output, 'out');
  const volume = folders[full];
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=64m', 'tmpfs', volume]).status === 0;
  const unmount = (): void => void (mounted && spawnSync('umount', ['--lazy', volume]));
  process.prependOnceListener('exit', unmount);
  try {
    cpSync(earlier.built, out, { recursive: true });
    if (mounted) {
      const { blocks, bfree, bsize } = statfsSync(volume);
      // A tmpfs of size 0 has no limit.
      const size = Math.max(bsize, (blocks - bfree) * bsize + Math.round(room * bytesIn(next.built)));
      spawnSync('mount', ['-o', `remount,size=${size}`, volume]);
    }
    const ulimit = mounted ? undefined : `-f ${Math.round(room * 20)}`;
    const ending = await next.build(out, { env: { TMPDIR: folders.temporary }, ulimit }).ended;
    const problems = leftoverProblems(out, folders.temporary);
    if (hashFolder(out) !== (ending.code === 0 ? next : earlier).digest) problems.push('The output is not whole.');
    if (ending.code !== 0 && !saysWhy(ending)) problems.push(`No plain reason. ${describeEnding(ending)}`);
    const label = `With ${room * 100}% of the room in the ${full} folder`;
    return { mounted, failed: ending.code !== 0, problems: problems.map((problem) => `${label}: ${problem}`) };
  } finally {
    process.off('exit', unmount);
    unmount();
  }
}

function saysWhy({ code, stderr }: Ending): boolean {
  return code === 2 && /no space|disk is full|too large/i.test(stderr) && !/^\s+at /m.test(stderr);
}
