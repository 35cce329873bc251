import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { seeded } from '../../random.ts';
import { type Program, succeeded } from '../harness/program.ts';
import type { Workspace } from '../harness/workspace.ts';
import { besides, buildEditions, hashFolder, KINDS, leftoverProblems } from './editions.ts';
import type { FaultOptions, Outcome } from './fault.ts';

const ROUNDS = { map: 30, site: 12 };
const SIGNALS: NodeJS.Signals[] = ['SIGKILL', 'SIGKILL', 'SIGKILL', 'SIGKILL', 'SIGINT', 'SIGTERM'];

/** Kills builds at random points. The output must always be one whole build, and scratch folders must not pile up. */
export async function* kills(workspace: Workspace, { seed }: FaultOptions): AsyncIterable<Outcome> {
  const random = seeded(seed);
  for (const kind of KINDS) {
    let [held, next] = await buildEditions(workspace, kind);
    const out = join(workspace.empty('kills'), 'out');
    const env = { TMPDIR: workspace.empty('kills-tmp') };
    cpSync(held.built, out, { recursive: true });
    const rehearsal = held.build(out, { env });
    await untilWriting(rehearsal, out);
    const began = performance.now();
    await succeeded(rehearsal);
    let writingMs = performance.now() - began;

    const problems: string[] = [];
    const count = { killed: 0, writing: 0 };
    for (let round = 0; round < ROUNDS[kind]; round++) {
      const earlier = besides(out);
      const build = next.build(out, { env });
      // Writing can be a small part of a build, so two kills in three are aimed at it.
      if (round % 3 > 0) await untilWriting(build, out);
      await setTimeout(random.between(0, round % 3 > 0 ? writingMs : next.seconds * 1000));
      const wasWriting = besides(out).some((name) => !earlier.includes(name));
      const signal = random.pick(SIGNALS);
      build.kill(signal);
      const { code } = await build.ended;
      if (code !== 0) count.killed++;
      // A rehearsal that met a slow spell would have every kill come too late.
      else if (round % 3 > 0) writingMs /= 2;
      if (code !== 0 && wasWriting) count.writing++;
      const digest = hashFolder(out);
      if (digest === next.digest) [held, next] = [next, held];
      else if (digest !== held.digest) problems.push(`After ${signal} in round ${round}, the output is not whole.`);
      problems.push(...leftoverProblems(out, env.TMPDIR, 1));
    }
    await succeeded(next.build(out, { env }));
    if (hashFolder(out) !== next.digest) problems.push('The build after the kills differs from an undisturbed one.');
    if (count.writing === 0) problems.push('No kill met a build that was writing, so this shows nothing.');
    yield {
      trial: `Builds of the ${kind}, killed at random`,
      result: `${count.killed} killed, ${count.writing} of them while writing`,
      problems: [...problems, ...leftoverProblems(out, env.TMPDIR)],
    };
  }
}

async function untilWriting(build: Program, out: string): Promise<void> {
  const earlier = besides(out);
  while (build.isRunning() && besides(out).every((name) => earlier.includes(name))) await setTimeout(2);
}
