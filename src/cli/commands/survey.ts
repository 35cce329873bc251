import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { FingerpostError } from '../../model/diagnostic.ts';

export function register(command: Command): void {
  command
    .description('Find look-alikes that the map does not declare, and write the change set that declares them')
    .argument('<dir>', 'the content folder')
    .option('--out <file>', 'where to write the change set (default: it is not written)')
    .option('--json', 'print the groups, the work list and the change set as JSON')
    .action(run);
}

async function run(dir: string, { out, json }: { out?: string; json?: boolean }): Promise<void> {
  if (out && existsSync(out))
    throw new FingerpostError(`${out} exists, and may hold your edits. Remove it, or name another file.`);
  const { loadSources } = await import('../../load/sources.ts');
  const { parseCorpus } = await import('../../corpus/corpus.ts');
  const { formatSurvey, survey } = await import('../../change/survey/survey.ts');
  const { WalkLog } = await import('../../../mcp/node/log/walk-log.ts');
  const { summariseWalks } = await import('../../query/walk/summary.ts');
  const corpus = parseCorpus(await loadSources(dir));
  const errors = corpus.problems.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) {
    const { reportText } = await import('../../check/reporters/text.ts');
    console.error(
      `${reportText(errors, corpus.sources, { dir })}Mend these first: they may hide what is declared already.`,
    );
    process.exitCode = 1;
    return;
  }
  // The log holds the walks of every map on this machine. This one's name only its pages.
  const walks = summariseWalks(new WalkLog().read()).filter(({ steps }) => {
    const ids = steps.flatMap(({ ids = [], found = [] }) => [...ids, ...found]);
    return ids.length > 0 && ids.every((id) => corpus.find(id));
  });
  const found = await survey(corpus, walks);
  process.stdout.write(json ? `${JSON.stringify(found, null, 2)}\n` : formatSurvey(found));
  if (!found.set) return;
  const { quoteForShell } = await import('../../change/shell.ts');
  if (!out)
    return console.error(`\nTo write the change set: fingerpost survey ${quoteForShell(dir)} --out survey.yaml`);
  const { formatChangeSet } = await import('../../change/set/parse.ts');
  const { writeTogether } = await import('../../change/edit/disk.ts');
  await writeTogether(new Map([[resolve(out), formatChangeSet(found.set)]]));
  console.error(
    `\nRead the change set, and remove what is wrong. Then run: fingerpost apply ${quoteForShell(dir)} ${quoteForShell(out)}`,
  );
}
