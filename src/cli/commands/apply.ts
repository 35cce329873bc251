import type { Command } from 'commander';
import type { ApplyOptions } from '../../change/apply/apply.ts';
import { FingerpostError } from '../../model/diagnostic.ts';
import { LIMITS } from '../../model/limits.ts';
import { readInput } from '../read-input.ts';

export function register(command: Command): void {
  command
    .description('Check a change set, and make it one commit on a new branch')
    .argument('<dir>', 'the content folder')
    .argument('<file>', 'the change set, as YAML or JSON; - reads it from standard input')
    .option('--dry-run', 'show the patch and the report, and change nothing')
    .option('--pr', 'push the branch, and open the pull request through gh')
    .option('--branch <name>', 'the new branch (default: fingerpost/ and words from "why")')
    .action(run);
}

async function run(dir: string, file: string, options: ApplyOptions): Promise<void> {
  const { applyChangeSet } = await import('../../change/apply/apply.ts');
  const set = await readInput(file);
  if (Buffer.byteLength(set.text) > LIMITS.fileBytes)
    throw new FingerpostError(
      `${file} is past the limit of ${LIMITS.fileBytes / 2 ** 20} MB. Split it into several sets.`,
    );
  const applied = await applyChangeSet(dir, set, options);
  process.stdout.write(applied.text);
  if (!applied.accepted) process.exitCode = 1;
}
