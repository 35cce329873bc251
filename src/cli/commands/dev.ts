import type { Command } from 'commander';
import type { DevOptions } from '../../site/dev/start.ts';
import { portOption } from '../options.ts';

export function register(command: Command): void {
  command
    .description('Serve the site and the map, and follow the files as they change')
    .argument('<dir>', 'the content folder')
    .option('--port <number>', 'the first port to try', portOption, 4321)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--base <path>', 'the path under which the site is served, such as /handbook/')
    .option('--audience <name>', 'show only the pages that name this audience')
    .action(run);
}

async function run(dir: string, flags: DevOptions): Promise<void> {
  const [{ startDev }, { WalkLog }] = await Promise.all([
    import('../../site/dev/start.ts'),
    import('../../../mcp/node/log/walk-log.ts'),
  ]);
  // Leave through `exit`, where the scratch folder is cleared away.
  process.once('SIGINT', () => process.exit(0)).once('SIGTERM', () => process.exit(0));
  const log = new WalkLog();
  const { url } = await startDev(dir, { ...flags, walks: () => log.read() });
  console.log(`The site is at ${url}\nFor an agent: fingerpost mcp ${url}\nPress Ctrl-C to stop.`);
}
