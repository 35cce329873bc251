import type { Command } from 'commander';

interface Options {
  audience?: string;
  json?: boolean;
  all?: boolean;
}

export function register(command: Command): void {
  command
    .description('Count areas, documents, depth, the tokens of each table, and lines written against lines drafted')
    .argument('<dir>', 'the content folder')
    .option('--audience <name>', 'count only what this audience may see')
    .option('--all', 'list every table, not only the largest')
    .option('--json', 'print the counts as JSON')
    .action(run);
}

async function run(dir: string, options: Options): Promise<void> {
  const { loadCorpus } = await import('../../load/corpus.ts');
  const { gatherStats, statsText } = await import('../../check/stats.ts');
  const corpus = await loadCorpus(dir, options);
  const stats = await gatherStats(corpus);
  process.stdout.write(options.json ? `${JSON.stringify(stats, null, 2)}\n` : statsText(stats, options.all));
  if (corpus.problems.some(({ severity }) => severity === 'error')) {
    console.error('The folder has errors, so these counts may leave pages out. `fingerpost check` lists them.');
    process.exitCode = 1;
  }
}
