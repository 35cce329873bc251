import { type Command, Option } from 'commander';
import type { DiffOptions } from '../../change/diff/diff.ts';
import { repeatedOption } from '../options.ts';

type Options = DiffOptions & { format: 'text' | 'markdown' | 'json' };

export function register(command: Command): void {
  command
    .description('Show what a change does to the map, and fail on lines left undecided')
    .argument('<dir>', 'the content folder')
    .requiredOption('--base <ref>', 'the branch or commit that the change will be merged into')
    .option('--keep <id>', "keep this area's line on purpose; may be repeated", repeatedOption)
    .option('--description <file>', "the pull request's description, for its Keep-line trailers (default: from CI)")
    .option('--plugins', "run the remark plugins that the settings name; they are the folder's own code")
    .addOption(new Option('--format <format>', 'how to print it').choices(['text', 'markdown', 'json']).default('text'))
    .action(run);
}

async function run(dir: string, { format, ...options }: Options): Promise<void> {
  const { diffAgainst } = await import('../../change/diff/diff.ts');
  const { readDescription } = await import('../../change/diff/keeps.ts');
  const { formatComparisonMarkdown, formatComparisonText } = await import('../../change/diff/report.ts');
  const description = await readDescription(options.description, process.env);
  const report = await diffAgainst(dir, { ...options, description });
  if (format === 'json') console.log(JSON.stringify(report, null, 2));
  else process.stdout.write((format === 'text' ? formatComparisonText : formatComparisonMarkdown)(report));
  if (!report.passes) process.exitCode = 1;
}
