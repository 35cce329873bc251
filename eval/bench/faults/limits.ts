import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../../src/model/limits.ts';
import { figure } from '../harness/figures.ts';
import { writeTree } from '../harness/files.ts';
import { describeEnding } from '../harness/program.ts';
import type { Workspace } from '../harness/workspace.ts';
import { buildEditions } from './editions.ts';
import type { Outcome } from './fault.ts';

const CAPS = { memoryCap: 512, ulimit: '-t 10' };

interface Excess {
  what: string;
  /** How the refusal names the limit. */
  named: RegExp;
  /** Fills a folder, and gives the command's arguments if they are not those of a build of it. */
  plant(dir: string, workspace: Workspace): Promise<string[]> | undefined;
}

const times = (count: number, text: (index: number) => string): string[] =>
  Array.from({ length: count }, (_, index) => text(index));
const files =
  (make: () => Record<string, string>): Excess['plant'] =>
  (dir) =>
    void writeTree(dir, make());

/** Keyed by limit, so that a new limit without a trial does not compile. */
const EXCESSES: Record<keyof typeof LIMITS, Excess> = {
  fileBytes: {
    what: 'A file of 1 GB',
    named: /limit of 10 MB/,
    plant(dir) {
      writeFileSync(join(dir, 'page.md'), '# Large\n');
      truncateSync(join(dir, 'page.md'), 1024 ** 3);
    },
  },
  folderDepth: {
    what: '500 levels of folders',
    named: /limit of 32 levels/,
    plant: files(() => ({ [`${'a/'.repeat(500)}page.md`]: '# Deep\n' })),
  },
  documents: {
    what: '200,001 documents',
    named: /limit of 200,000 documents/,
    plant: files(() =>
      Object.fromEntries(
        times(LIMITS.documents + 1, (index) => `${index % 500}/${index}.md`).map((path) => [path, '']),
      ),
    ),
  },
  cells: {
    what: 'A decision table of 10¹² cells',
    named: /limit of 100,000/,
    plant: files(() => ({
      'rates/index.md': `---\nconditions:\n${times(12, (axis) => `  a${axis}: {values: [${times(10, (code) => `v${code}`)}]}\n`).join('')}---\n`,
      'rates/one.md': '---\napplies_to: {a0: v0}\n---\nText.\n',
    })),
  },
  yamlAliases: {
    what: 'YAML aliases that expand to 10¹² items',
    named: /limit of 100 aliases/,
    plant: files(() => ({
      'page.md': `---\nk0: &k0 [x]\n${times(12, (level) => `k${level + 1}: &k${level + 1} [${times(10, () => `*k${level}`)}]\n`).join('')}---\nText.\n`,
    })),
  },
  nesting: {
    what: '100,000 quotes inside one another',
    named: /limit of 200 levels/,
    plant: files(() => ({ 'page.md': `${'> '.repeat(100_000)}Text.\n` })),
  },
  questionBytes: {
    what: 'A question of 100 KB',
    named: /8 KB/,
    plant: async (_, workspace) => ['route', (await buildEditions(workspace, 'map'))[0].built, 'word '.repeat(20_000)],
  },
};

/** Goes past each stated limit, under a cap on memory and on processor time. The refusal must name the limit. */
export async function* limits(workspace: Workspace): AsyncIterable<Outcome> {
  for (const { what, named, plant } of Object.values(EXCESSES)) {
    const dir = workspace.empty('excess');
    const args = (await plant(dir, workspace)) ?? ['build', dir, '--out', workspace.empty('excess-out')];
    const ending = await workspace.fingerpost(args, CAPS).ended;
    const refused = (ending.code === 1 || ending.code === 2) && named.test(ending.stderr);
    yield {
      trial: what,
      result: `${refused ? 'Refused' : 'Ended'} in ${figure(ending.cpuSeconds, 's')} and ${figure(ending.peakMB, 'MB')}`,
      problems: refused ? [] : [describeEnding(ending)],
    };
  }
}
