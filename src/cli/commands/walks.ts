import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseSiteUrl } from '../options.ts';

interface Options {
  map?: string;
  site?: string;
  limit: number;
  json?: boolean;
  tests?: boolean;
}

export function register(command: Command): void {
  command
    .description('List recent walks with their replay links, and sum up what they say of the map')
    .option('--map <name>', 'only the walks of one map, by its name, folder or URL')
    .option('--site <url>', "the site for replay links (default: the map's own address)", parseSiteUrl)
    .option('--limit <count>', 'how many of the newest walks to list; the summary covers all', parseCount, 20)
    .option('--json', 'print every walk and the summary as JSON')
    .addOption(new Option('--tests', 'print the walks that show a problem as route tests').conflicts('json'))
    .action(run);
}

async function run(options: Options): Promise<void> {
  const { WalkLog } = await import('../../../mcp/node/log/walk-log.ts');
  const { inMap, walksJson, walksText } = await import('../../../mcp/node/log/report.ts');
  const { summariseWalks } = await import('../../query/walk/summary.ts');
  const log = new WalkLog();
  const walks = summariseWalks(log.read()).filter((walk) => options.map === undefined || inMap(walk, options.map));
  if (options.json) return console.log(JSON.stringify(walksJson(walks, options.site), null, 2));
  if (options.tests)
    return void process.stdout.write((await import('../../../mcp/node/log/route-tests.ts')).writeRouteTests(walks));
  if (walks.length > 0) return console.log(walksText(walks, options));
  const which = options.map ? ` of "${options.map}"` : '';
  console.log(
    `No walks${which} are on record in ${log.folder}. \`fingerpost mcp\` and \`fingerpost walk\` record them.`,
  );
}

function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}
