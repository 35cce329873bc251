import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describeEnding } from '../harness/program.ts';
import type { Workspace } from '../harness/workspace.ts';
import { buildEditions, hashFolder, KINDS, leftoverProblems } from './editions.ts';
import type { Outcome } from './fault.ts';

const ROUNDS = { map: 10, site: 2 };

/** Two builds of different content into one folder. Both must succeed, and leave one of the two, whole. */
export async function* races(workspace: Workspace): AsyncIterable<Outcome> {
  for (const kind of KINDS) {
    const editions = await buildEditions(workspace, kind);
    const problems: string[] = [];
    for (let round = 0; round < ROUNDS[kind]; round++) {
      const out = join(workspace.empty('races'), 'out');
      const env = { TMPDIR: workspace.empty('races-tmp') };
      // Every other round races to make the very first output.
      if (round % 2 === 0) cpSync(editions[0].built, out, { recursive: true });
      const endings = await Promise.all(editions.map((edition) => edition.build(out, { env }).ended));
      problems.push(...endings.filter(({ code }) => code !== 0).map(describeEnding));
      const left = hashFolder(out);
      if (!editions.some(({ digest }) => digest === left)) problems.push(`Round ${round} left a mixed output.`);
      problems.push(...leftoverProblems(out, env.TMPDIR));
    }
    yield { trial: `Two builds of the ${kind} at once`, result: `${ROUNDS[kind]} pairs`, problems };
  }
}
