import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { FingerpostError } from '../model/diagnostic.ts';

type CommandModule = { register: (program: Command) => void };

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
  suggest: () => import('./commands/suggest.ts'),
  eval: () => import('./commands/eval.ts'),
};

async function main(args: string[]): Promise<void> {
  const program = new Command('fingerpost')
    .description('Compiles Markdown into a routing map: a site for people, and tables that an agent walks.')
    .version(manifest.version)
    .showHelpAfterError('Add --help to see the right call.')
    .exitOverride();
  const named = Object.entries(COMMANDS).filter(([name]) => name === args[0]);
  for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS)) (await load()).register(program);
  await program.parseAsync(args, { from: 'user' });
}

/** Exit 1 is for content that fails, which commands set themselves. Whatever is thrown is a wrong call or a failed tool. */
function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (error instanceof CommanderError) return;
  const plain = error instanceof FingerpostError || (error instanceof Error && 'syscall' in error);
  console.error(plain ? `fingerpost: ${error.message}` : error);
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
});

await main(process.argv.slice(2)).catch(fail);
