import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };

type CommandModule = { register: (command: Command) => void };

/** In the order of `--help`. Each is loaded only when it is run, so that a server starts quickly. */
const COMMANDS: Record<string, () => Promise<CommandModule>> = {
  build: () => import('./commands/build.ts'),
  dev: () => import('./commands/dev.ts'),
  check: () => import('./commands/check.ts'),
  stats: () => import('./commands/stats.ts'),
  route: () => import('./commands/route.ts'),
  mcp: () => import('./commands/mcp.ts'),
  walk: () => import('./commands/walk.ts'),
  walks: () => import('./commands/walks.ts'),
  diff: () => import('./commands/diff.ts'),
  apply: () => import('./commands/apply.ts'),
  revise: () => import('./commands/revise.ts'),
  init: () => import('./commands/init.ts'),
  import: () => import('./commands/import.ts'),
  survey: () => import('./commands/survey.ts'),
  suggest: () => import('./commands/suggest.ts'),
  eval: () => import('./commands/eval.ts'),
};

/** The command line, with one command if `only` names one, and else with all. */
export async function createProgram(only?: string): Promise<Command> {
  const program = new Command('fingerpost')
    .description('Compiles Markdown into a routing map: a site for people, and tables that an agent walks.')
    .version(manifest.version)
    .showHelpAfterError('Add --help to see the right call.')
    .exitOverride();
  const named = Object.entries(COMMANDS).filter(([name]) => name === only);
  for (const [name, load] of named.length > 0 ? named : Object.entries(COMMANDS))
    (await load()).register(program.command(name));
  for (const option of program.commands.flatMap(({ options }) => options))
    if (option.mandatory) option.description += ' (required)';
  return program;
}
