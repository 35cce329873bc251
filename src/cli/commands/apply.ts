import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { ApplyOptions } from '../../change/apply/apply.ts';
import { decodeText } from '../../load/decode.ts';
import { FingerpostError } from '../../model/diagnostic.ts';
import { LIMITS } from '../../model/limits.ts';

export function register(program: Command): void {
  program
    .command('apply')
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
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch((error: NodeJS.ErrnoException) => {
    throw new FingerpostError(`The change set ${file} cannot be read (${error.code}).`);
  });
  if (bytes.length > LIMITS.fileBytes) {
    throw new FingerpostError(
      `${file} is past the limit of ${LIMITS.fileBytes / 1024 / 1024} MB. Split it into several sets.`,
    );
  }
  const { text, problems } = decodeText(file, bytes);
  if (text === undefined) throw new FingerpostError(`${file}: ${problems[0]?.message} ${problems[0]?.hint}`);
  const applied = await applyChangeSet(dir, { name: file === '-' ? 'stdin' : file, text }, options);
  process.stdout.write(applied.text);
  if (!applied.accepted) process.exitCode = 1;
}
