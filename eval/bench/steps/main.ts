// Prints the processor time, in ms, of a walk's steps on a map just opened: node main.ts <package> <map> <steps>
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Arguments } from '../../../src/query/walk/arguments.ts';
import type { ToolName } from '../../../src/query/walk/step.ts';
import { median } from '../harness/figures.ts';

export type Steps = [ToolName, Arguments][];

const ROUNDS = 9;

const [packageDir = '', map = '', steps = '[]'] = process.argv.slice(2);
const compiled = (path: string): string => pathToFileURL(join(packageDir, 'dist', path)).href;
const query: typeof import('../../../src/query/index.ts') = await import(compiled('src/query/index.js'));
const location: typeof import('../../../mcp/node/maps/location.ts') = await import(
  compiled('mcp/node/maps/location.js')
);

const times: number[] = [];
for (let round = 0; round < ROUNDS; round++) {
  const walker = query.walkerOf(await query.openMap(location.folderReader(map)));
  const walk = /^walk: (\S+)/.exec((await walker.start()).text)?.[1];
  const before = process.cpuUsage();
  for (const [tool, args] of JSON.parse(steps) as Steps) {
    const reply = await walker.step(tool, { walk, why: 'To time it', ...args });
    if (reply.refused) throw new Error(reply.text);
  }
  const { user, system } = process.cpuUsage(before);
  times.push((user + system) / 1000);
}
console.log(median(times));
