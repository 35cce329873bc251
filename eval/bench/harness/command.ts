import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';

export interface SharedFlags {
  only?: string[];
  package?: string;
  json?: boolean;
}

export function wholeNumber(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

/** npm runs a script in the checkout, wherever it was called from. */
export function callersPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? '', path);
}

/** What the benchmark's command line and that of the faults have in common. `parts` are what `--only` may name. */
export function makeCommand(name: string, parts: string[], exit: (code: number) => never): Command {
  // Leave through `exit`, where the workspace is cleared away.
  process.once('SIGINT', () => exit(130)).once('SIGTERM', () => exit(143));
  const chosen = (text: string): string[] => {
    const names = text.split(',');
    if (names.every((each) => parts.includes(each))) return names;
    throw new InvalidArgumentError(`Choose among ${parts.join(', ')}.`);
  };
  return new Command(name)
    .option('--only <names>', `with commas between: ${parts.join(', ')}`, chosen)
    .option('--package <folder>', 'a compiled checkout or an installed package, in place of this checkout', callersPath)
    .option('--json', 'print JSON in place of Markdown')
    .exitOverride(({ exitCode }) => exit(exitCode === 0 ? 0 : 2));
}
