import type { Command } from 'commander';
import { type Day, today } from '../../model/day.ts';
import { FingerpostError } from '../../model/diagnostic.ts';
import { dayOption, factOption } from '../options.ts';

interface Options {
  asOf?: Day;
  within?: string;
  fact?: Record<string, string>;
  json?: boolean;
  batch?: string;
  explain?: boolean;
}

export function register(command: Command): void {
  command
    .description('Give the shortlist for a question, with no language model')
    .argument('<map>', 'a built folder, or its URL')
    .argument('[question]', 'in quotes')
    .option('--as-of <date>', 'choose revisions for this date (default: today)', dayOption)
    .option('--within <area>', 'search only this area')
    .option('--fact <name=value>', 'a version, a lang, or an axis of a decision table; repeatable', factOption)
    .option('--json', 'print the result as JSON')
    .option('--batch <file>', 'route JSON Lines of {id, question, as_of, facts}, or - for stdin; prints JSON Lines')
    .option('--explain', 'show which stage decided, and the evidence')
    .action(run);
}

async function run(location: string, question: string | undefined, options: Options): Promise<void> {
  if ((question === undefined) === (options.batch === undefined)) {
    throw new FingerpostError(
      'Give either a question or --batch FILE, as in: fingerpost route MAP "Who pays for my taxi?"',
    );
  }
  const [{ openLocation }, { loadEmbedder }, { route }, { routeJson }, { routeText }] = await Promise.all([
    import('../../../mcp/node/maps/location.ts'),
    import('../../embed/model.ts'),
    import('../../query/router/route.ts'),
    import('../../query/router/json.ts'),
    import('../../query/router/text.ts'),
  ]);
  const map = await openLocation(location);
  const settings = {
    asOf: options.asOf ?? today(),
    within: options.within,
    facts: options.fact,
    passages: true,
    embed: loadEmbedder,
  };
  if (question !== undefined) {
    const result = await route(map, question, settings);
    console.log(options.json ? JSON.stringify(routeJson(result, null, options), null, 2) : routeText(result, options));
    return;
  }
  const { readBatch } = await import('../route-batch.ts');
  for (const line of await readBatch(options.batch as string)) {
    if ('error' in line) {
      // The other lines are still answered, and this one keeps its place among them.
      console.error(line.error);
      console.log(JSON.stringify({ ...line, outcome: 'unclear', stage: 'unclear', results: [], ask: null }));
      process.exitCode = 1;
      continue;
    }
    const result = await route(map, line.question, {
      ...settings,
      asOf: line.asOf ?? settings.asOf,
      facts: { ...options.fact, ...line.facts },
    });
    console.log(JSON.stringify(routeJson(result, line.id, options)));
  }
}
