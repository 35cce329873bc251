import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { FingerpostError } from '../model/diagnostic.ts';

/** In the order of `--help`. Each is loaded only when it is run, so that a server starts quickly. */
export type Commands = Record<string, () => Promise<{ register: (command: Command) => void }>>;

/** The command line, with one command if `only` names one, and else with all. */
export async function buildProgram(commands: Commands, only?: string): Promise<Command> {
  const program = new Command('fingerpost')
    .description('Compiles Markdown into a routing map: a site for people, and tables that an agent walks.')
    .version(manifest.version)
    .showHelpAfterError('Add --help to see the right call.')
    .exitOverride();
  const named = Object.entries(commands).filter(([name]) => name === only);
  for (const [name, load] of named.length > 0 ? named : Object.entries(commands))
    (await load()).register(program.command(name));
  for (const option of program.commands.flatMap(({ options }) => options))
    if (option.mandatory) option.description += ' (required)';
  return program;
}

/** Exit 1 is for content that fails, which commands set themselves. Whatever is thrown is a wrong call or a failed tool. */
function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (error instanceof CommanderError) return;
  const plain = error instanceof FingerpostError || (error instanceof Error && 'syscall' in error);
  console.error(plain ? `fingerpost: ${error.message}` : error);
}

export async function runProgram(commands: Commands): Promise<void> {
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(error);
    process.exit();
  });
  await buildProgram(commands, process.argv[2])
    .then((program) => program.parseAsync())
    .catch(fail);
}
