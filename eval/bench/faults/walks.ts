import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { seeded } from '../../random.ts';
import { figure, median } from '../harness/figures.ts';
import { succeeded } from '../harness/program.ts';
import { measureMemory } from '../harness/usage.ts';
import type { Workspace } from '../harness/workspace.ts';
import { generatePages } from '../pages/generate.ts';
import { planPages } from '../pages/plan.ts';
import type { FaultOptions, Outcome } from './fault.ts';
import { httpClient } from './http-client.ts';
import { CALLS_IN_A_WALK, takeWalk } from './one-walk.ts';

const AT_ONCE = 200;
/** Eight full areas, so that every question has a third page of results, whose call repeats it. */
const PAGES = 169;
const REDEPLOYS = 20;
const MAX_MINUTES = 20;
const MAX_PROBLEMS = 20;
const MAX_GROWTH = 1.15;
/** With fewer, the server's bounded stores are still filling after the first quarter. */
const CALLS_TO_JUDGE_MEMORY = 40_000;

/** Many walks at once over HTTP on loopback, while the map is edited and built again under the server. */
export async function* walks(workspace: Workspace, { seed, calls }: FaultOptions): AsyncIterable<Outcome> {
  const [dir, out] = [workspace.empty('walked'), workspace.empty('walked-map')];
  await generatePages(dir, PAGES, seed);
  const documents = planPages(PAGES, seed).filter(({ path }) => !path.endsWith('index.md'));
  const deploy = (): Promise<unknown> => succeeded(workspace.fingerpost(['build', dir, '--out', out, '--no-site']));
  await deploy();
  const server = workspace.fingerpost(['mcp', out, '--http', '0']);
  const client = httpClient(await server.says(/http:\/\/127\.0\.0\.1:\d+\/mcp/));

  const total = Math.ceil(calls / CALLS_IN_A_WALK);
  const deadline = Date.now() + MAX_MINUTES * 60_000;
  const random = seeded(seed);
  const handles = new Set<string>();
  const problems: string[] = [];
  const memory: number[] = [];
  const count = { begun: 0, redeploys: 0, told: 0 };
  const goesOn = (): boolean => count.begun < total && Date.now() < deadline && problems.length < MAX_PROBLEMS;

  const keepWalking = async (): Promise<void> => {
    while (goesOn()) {
      if (count.begun % Math.ceil(total / 200) === 0) memory.push(measureMemory(server.pid).now);
      const { handle, redeployed } = await takeWalk(client.call, count.begun++, documents, random);
      if (handles.has(handle)) problems.push(`Two walks were given the handle ${handle}.`);
      handles.add(handle);
      count.told += Number(redeployed);
    }
  };
  const keepDeploying = async (): Promise<void> => {
    for (; goesOn(); await setTimeout(50)) {
      if (count.begun < (total * count.redeploys) / REDEPLOYS) continue;
      // Every page changes, so that no file of the earlier build is left for a walk to find.
      for (const { path } of documents) appendFileSync(join(dir, path), `\nEdition ${count.redeploys}.\n`);
      await deploy();
      count.redeploys++;
    }
  };
  const workers = [keepDeploying(), ...Array.from({ length: AT_ONCE }, keepWalking)];
  await Promise.all(workers.map((worker) => worker.catch((error: Error) => problems.push(error.message))));
  client.close();
  server.kill('SIGTERM');
  await server.ended;

  const quarter = (index: number): number =>
    median(memory.slice((index * memory.length) / 4, ((index + 1) * memory.length) / 4));
  const [early, late] = [quarter(1), quarter(3)];
  const judged = calls >= CALLS_TO_JUDGE_MEMORY;
  if (judged && !(late <= early * MAX_GROWTH)) problems.push('The memory of the server grew.');
  if (handles.size < total) problems.push(`Only ${handles.size} of ${total} walks were completed.`);
  if (count.told === 0) problems.push('No walk was told of a redeploy.');
  yield {
    trial: `${AT_ONCE} walks at once over HTTP`,
    result:
      `${figure(handles.size * CALLS_IN_A_WALK)} calls, ${count.redeploys} redeploys, which ${figure(count.told)} walks met; ` +
      (judged
        ? `the server held ${figure(early, 'MB')} in the second quarter and ${figure(late, 'MB')} in the last`
        : 'too few calls to judge memory'),
    problems,
  };
}
