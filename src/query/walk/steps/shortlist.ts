import { withAnchor } from '../../../model/id.ts';
import { type Route, type RouteOptions, SHORTLIST_LENGTH, type Suggestion } from '../../router/result.ts';
import { route } from '../../router/route.ts';
import { routeText } from '../../router/text.ts';
import { type Block, splitBlocks } from '../../text/blocks.ts';
import { LONG_PAGE_TOKENS } from '../../text/document.ts';
import { lines, shownId } from '../../text/options.ts';
import { rowText } from '../../text/row.ts';
import { QUOTED_TOKENS } from '../../text/table.ts';
import { type Call, nextCall, type Visit } from '../call.ts';
import { makeTextOptions, type OpenedMap } from '../mounted-maps.ts';

export function routeIn(
  call: Call,
  { map, mount }: OpenedMap,
  question: string,
  options: Partial<RouteOptions> = {},
): Promise<Route> {
  const more = call.trail?.more;
  const previous = more?.map === mount.name ? more.cursor : undefined;
  return route(map, question, { asOf: call.handle.asOf, embed: call.embed, names: [mount.name], previous, ...options });
}

export function describeSearch({ results, next, stage }: Route): Visit {
  return { found: results.map(({ id }) => id), next, ...(stage === 'more' && { continues: true }) };
}

export function shortlistBlocks(opened: OpenedMap, found: Route, name: string): Block[] {
  const options = makeTextOptions(opened, found.asOf);
  const row = ({ row, anchor }: Suggestion): string => rowText(row, { ...options, anchor, ageless: true });
  const within = found.within && shownId(found.within, opened);
  const text = routeText({ ...found, within }, { row });
  return splitBlocks(`${name}${opened.under ? ` in \`${opened.under}\`` : ''}, ${text}`, `${name}, continued:`);
}

/** The call that follows from a clear result, or the way to more suggestions. */
export function firstCallText(call: Call, opened: OpenedMap, found: Route, walk: string): string {
  const [first] = found.results;
  if (!first) return '';
  const id = shownId(first.id, opened);
  const { kind, tokens } = first.row;
  if (found.ask && kind === 'area') {
    const known = found.facts.filter(({ area }) => area === first.id).map(({ name, value }) => [name, value]);
    return `Next, with the missing facts added: ${call.formatCall('map_table', { walk, ids: [id], facts: Object.fromEntries(known) })}`;
  }
  if (found.outcome !== 'match') {
    const read = `Next: ${call.formatCall('map_read', { walk, ids: ['<the row that fits>'] })}. If none fits, open an area of hop 0 with map_table.`;
    return lines(read, moreText(call, opened, found, { walk }));
  }
  if (kind === 'area' && tokens <= QUOTED_TOKENS) return `Next: ${call.formatCall('map_table', { walk, ids: [id] })}`;
  // A short page is better read whole: its opening often limits what a section says.
  return `Next: ${call.formatCall('map_read', { walk, ids: [tokens > LONG_PAGE_TOKENS ? withAnchor(id, first.anchor) : id] })}`;
}

export function moreText(call: Call, opened: OpenedMap, { next, total }: Route, args: object, page?: number): string {
  if (next.offset >= total) return '';
  const within = next.within ? shownId(next.within, opened) : opened.under;
  const following = page ?? Math.ceil(next.offset / SHORTLIST_LENGTH) + 1;
  return `More: ${nextCall(call, 'map_search', { ...args, query: next.question, within }, following)}`;
}
