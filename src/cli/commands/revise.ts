import { join } from 'node:path';
import type { Command } from 'commander';
import { dayOption } from '../options.ts';

export function register(command: Command): void {
  command
    .description('Start a new revision under the same id, and keep the old text beside it')
    .argument('<dir>', 'the content folder')
    .argument('<id>', 'the document to revise')
    .requiredOption('--effective <date>', "the new revision's first day", dayOption)
    .action(run);
}

async function run(dir: string, reference: string, { effective }: { effective: string }): Promise<void> {
  const { revise } = await import('../../change/revise.ts');
  const { id, path, old, others, disputed, errors, sources } = await revise(dir, reference, effective);
  if (errors.length > 0) {
    const { reportText } = await import('../../check/reporters/text.ts');
    console.log(`${reportText(errors, sources, { dir })}Nothing was changed: the revision would cause these errors.`);
    process.exitCode = 1;
    return;
  }
  console.log(`Kept the old text as ${old.id}, in ${join(dir, old.path)}.`);
  for (const file of others) console.log(`Pointed ${join(dir, file)} at the old text, where it meant that.`);
  console.log(`${id} is now the revision in force from ${effective}. Write its new text in ${join(dir, path)}.`);
  for (const heading of disputed)
    console.log(`"${heading}" was disputed. That stays with the old text: settle it in the new one.`);
}
