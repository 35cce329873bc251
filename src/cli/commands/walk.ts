import { Argument, type Command } from 'commander';
import { FingerpostError } from '../../model/diagnostic.ts';
import { TOOLS, type ToolName } from '../../query/walk/step.ts';
import { factOption } from '../options.ts';

interface Options {
  asOf?: string;
  fact?: Record<string, string>;
  facts?: string;
  keepWalks?: string;
}

export function register(command: Command): void {
  command
    .description("Take one step of an agent's walk from a shell")
    .argument('<map>', 'a built folder, its URL, or a settings file that lists several maps')
    .addArgument(new Argument('<step>', 'the tool to call').choices(TOOLS))
    .argument('[words...]', 'start: the question; table, read: ids; search: the query')
    .option('--walk <handle>', 'the handle that start printed')
    .option('--why <reason>', 'the reason for this step')
    .option('--as-of <date>', 'start: the date asked about (default: today)')
    .option(
      '--fact <axis=value>',
      'start, table: a version, a lang, or an axis of a decision table; repeatable',
      factOption,
    )
    .option('--facts <json>', 'the same, as one JSON object')
    .option('--section <anchor>', 'read: one section, by anchor or type')
    .option('--budget <tokens>', 'read: the sections that best fit the question')
    .option('--query <words>', 'read: find this within a long document')
    .option('--compare <edition>', 'read: the difference from another version')
    .option('--within <id>', 'search: stay within an area or map')
    .option('--page <number>', 'a later page of a long reply')
    .option('--keep-walks <time>', 'how long to keep the record, such as 30m or 14d, or off (default: 6h)')
    .action(run);
}

async function run(map: string, step: ToolName, words: string[], options: Options): Promise<void> {
  if (options.fact && options.facts) throw new FingerpostError('Give facts with --fact or with --facts, not both.');
  if (options.asOf && step !== 'start') throw new FingerpostError('A walk has one date. Give --as-of to start.');
  const { openWalker } = await import('../../../mcp/node/open-walker.ts');
  const { shellCall } = await import('../shell-call.ts');
  const settings = /\.ya?ml$/i.test(map) ? map : undefined;
  const { walker } = await openWalker(settings ? [] : [map], {
    settings,
    keepWalks: options.keepWalks,
    recalls: true,
    formatCall: (tool, args) => shellCall(map, tool, args),
    warn: (message) => console.error(message),
  });
  const text = words.join(' ');
  const subject = { start: { question: text }, search: { query: text }, table: { ids: words }, read: { ids: words } }[
    step
  ];
  const { fact, facts = fact, asOf, keepWalks: _keep, ...rest } = options;
  const reply = await walker.step(step, { ...rest, ...subject, facts, as_of: asOf });
  if (reply.refused) throw new FingerpostError(reply.text);
  console.log(reply.text);
}
