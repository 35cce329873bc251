import { addDays } from '../../../src/text/dates.ts';
import type { Random } from '../../random.ts';
import type { PlannedPage } from '../pages/plan.ts';
import type { CallTool } from './http-client.ts';

export const CALLS_IN_A_WALK = 5;

/**
 * Takes a walk whose date, question and areas are its own, and throws if a reply lacks them or has another walk's.
 * Gives its handle, and whether it was told of a redeploy.
 */
export async function takeWalk(
  call: CallTool,
  number: number,
  documents: PlannedPage[],
  random: Random,
): Promise<{ handle: string; redeployed: boolean }> {
  const topFolder = ({ path }: PlannedPage): string => path.split('/')[0] ?? '';
  const first = random.pick(documents);
  const second = random.pick(documents.filter((page) => topFolder(page) !== topFolder(first)));
  const id = second.path.replace(/\.md$/, '');
  const [mark, day] = [`zzwalk${number}zz`, addDays('2000-01-01', number % 20_000)];
  let [handle, redeployed] = ['', false];

  const step = async (tool: string, args: Record<string, unknown>, expected: string[]): Promise<string> => {
    const reply = await call(tool, handle ? { walk: handle, why: mark, ...args } : args);
    handle ||= /^walk: (\S+)/.exec(reply)?.[1] ?? 'none';
    const foreign = reply.match(/zzwalk\d+zz|\b\w{10}-\d{8}-\w{4}\b/g)?.find((own) => own !== mark && own !== handle);
    const lacking = expected.find((text) => !reply.includes(text));
    if (foreign) throw new Error(`${tool} showed another walk's "${foreign}".`);
    if (lacking) throw new Error(`${tool} lacks its walk's "${lacking}": ${reply.slice(0, 400)}`);
    redeployed ||= reply.includes('was redeployed');
    return reply;
  };

  await step('map_start', { question: `${first.topics.slice(3).join(' ')} ${mark}`, as_of: day }, [day]);
  await step('map_search', { query: 'show more' }, [mark]);
  const table = await step('map_table', { ids: [topFolder(first)] }, [topFolder(first)]);
  if (table.includes('has left the area')) throw new Error('A walk left an area that it had never entered.');
  await step('map_table', { ids: [topFolder(second)] }, [
    `left the area \`${topFolder(first)}\` for \`${topFolder(second)}\``,
  ]);
  await step('map_read', { ids: [id] }, [id, second.topics[2] ?? '']);
  return { handle, redeployed };
}
