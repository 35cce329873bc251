import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addDays } from '../../../src/text/dates.ts';
import { type Bench, type Claim, type Contestant, ratio } from '../bench.ts';
import type { Corpus } from '../corpora.ts';
import { succeeded } from '../harness/program.ts';
import type { Workspace } from '../harness/workspace.ts';
import { medianSample } from '../results.ts';
import type { Steps } from '../steps/main.ts';

const STEPS = join(import.meta.dirname, '../steps/main.ts');

/** One rule, revised every day. */
export function chainGrowth(bench: Bench): Promise<Claim[]> {
  const revision = (index: number): string => {
    const before = index > 0 ? `supersedes: rule-${index - 1}\n` : '';
    const keys = `title: Mileage rate\nuse_when: You drove your own car\neffective: ${addDays('2000-01-01', index)}\n`;
    return `---\n${keys}${before}---\n\nWe pay ${index + 10} pence for each mile that you drive.\n`;
  };
  const pages = (size: number): Record<string, string> =>
    Object.fromEntries(Array.from({ length: size }, (_, index) => [`rule-${index}.md`, revision(index)]));
  const { workspace } = bench;
  return compareSizes(bench, 'revisions', 300, pages, (dir) => ({
    check: command(workspace, 'A revision chain: `check`', ['check', dir]),
    site: command(workspace, 'A revision chain: `build`', ['build', dir, '--out', `${dir}-out`]),
    read: walk(workspace, 'A revision chain: reading it', `${dir}-out`, [
      ['search', { query: 'What is the mileage rate for my own car?' }],
      ['table', { ids: ['rules'] }],
      ['read', { ids: ['rules/rule-0', 'rules/rule-150'] }],
    ]),
  }));
}

/** One page, all of whose sections have the question's words. */
export function headingsGrowth(bench: Bench): Promise<Claim[]> {
  const section = (_: unknown, index: number): string =>
    `## Error ${index}\n\nThe printer shows error ${index} when tray ${index % 7} is empty.\n`;
  const pages = (size: number): Record<string, string> => ({
    'errors.md': `# Reference\n\n${Array.from({ length: size }, section).join('\n')}`,
  });
  const { workspace } = bench;
  const query = 'Why does the printer show an error when the tray is empty?';
  return compareSizes(bench, 'headings', 2000, pages, async (dir) => {
    await succeeded(workspace.fingerpost(['build', dir, '--out', `${dir}-out`, '--no-site']));
    return {
      search: walk(workspace, 'Many headings: search', `${dir}-out`, [['search', { query }]]),
      briefing: walk(workspace, 'Many headings: a briefing', `${dir}-out`, [
        ['read', { ids: ['rules/errors'], budget: 1000, why: query }],
      ]),
    };
  });
}

type Contestants = Record<string, Contestant>;

async function compareSizes(
  bench: Bench,
  noun: string,
  smaller: number,
  pages: (size: number) => Record<string, string>,
  contestants: (dir: string) => Contestants | Promise<Contestants>,
): Promise<Claim[]> {
  const race = async (size: number): Promise<[string, number][]> => {
    const dir = bench.workspace.empty(`${noun}-${size}`);
    const area = bench.workspace.empty(`${noun}-${size}/rules`);
    const files = pages(size);
    for (const [name, text] of Object.entries(files)) writeFileSync(join(area, name), text);
    const corpus: Corpus = { name: `${size} ${noun}`, dir, paths: Object.keys(files), generated: true };
    const series = await bench.race(corpus, await contestants(dir));
    return Object.values(series).map((each) => [each.name, medianSample(each)]);
  };
  const before = new Map(await race(smaller));
  return (await race(10 * smaller)).map(([name, time]) =>
    ratio(`${name}, growth from ${smaller} ${noun}`, time / (before.get(name) ?? Number.NaN), 'under', 15),
  );
}

function command(workspace: Workspace, name: string, args: string[]): Contestant {
  const run: Contestant['run'] = async () => {
    workspace.empty('cache');
    const { cpuSeconds, peakMB } = await succeeded(workspace.fingerpost(args));
    return { value: cpuSeconds, peakMB };
  };
  return { name, unit: 's', run };
}

function walk(workspace: Workspace, name: string, map: string, steps: Steps): Contestant {
  const program = [process.execPath, STEPS, workspace.packageDir, map, JSON.stringify(steps)];
  return { name, unit: 'ms', run: async () => ({ value: Number((await succeeded(workspace.start(program))).stdout) }) };
}
