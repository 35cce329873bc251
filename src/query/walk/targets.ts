import { FingerpostError } from '../../model/diagnostic.ts';
import { findTopArea } from '../../model/editions.ts';
import type { Row } from '../../model/format.ts';
import { keyOf, ROOT_ID, TOPICS_ID, tidyId, withAnchor } from '../../model/id.ts';
import { decodeAddress } from '../../model/paths.ts';
import { idText } from '../text/options.ts';
import { idsArgument, quoted } from './arguments.ts';
import type { Call, Visit } from './call.ts';
import type { Mount } from './mount.ts';
import { findSiteUrl, type OpenedMap, UnreachableError } from './mounted-maps.ts';

/** What an id in a call stands for. */
export interface Target {
  opened: OpenedMap;
  /** Absent for the index of topics. */
  row?: Row;
  anchor?: string;
}

/** The map of a call that names none by an id: the one given, the only one, or the one that the walk is in. */
export function mountFor({ mounted, trail }: Call, name: string | undefined): Mount {
  const mount = mounted.several ? mounted.named(name ?? trail?.map) : mounted.mounts[0];
  if (mount) return mount;
  const names = mounted.mounts.map((other) => other.name).join(', ');
  throw new FingerpostError(`${name ? `No map is named ${quoted(name)}.` : 'Say which map.'} The maps are: ${names}.`);
}

/** Finds an id in one map only: the one that it names, else the one that the walk is in. Nothing is fetched by it. */
export async function resolveTarget(call: Call, given: string): Promise<Target> {
  const [mount, reference] = split(call, given);
  const opened = await call.mounted.open(mount);
  const id = withoutSite(opened, reference);
  const [path = '', topic] = id.split('#');
  if (path.includes('_') && keyOf(tidyId(path)) === TOPICS_ID) return { opened, anchor: topic };
  const found = await opened.map.find(id);
  if (found) return { opened, ...found };
  const near = (await opened.map.nearest(id)).map((other) => idText(other, opened));
  throw new UnknownId(
    `No id ${quoted(given)}${opened.under ? ` in the map ${opened.under}` : ''}. ` +
      (near.length > 0 ? `Nearest: ${near.join(', ')}` : 'Take an id from a table, or use map_search.'),
  );
}

class UnknownId extends FingerpostError {}

function split({ mounted, trail }: Call, given: string): [Mount, string] {
  const [only] = mounted.mounts;
  if (only && !mounted.several) return [only, given];
  const [, name, rest = ''] = /^`?(?:id:)?\/*([^/:#`]*)[/:]?(.*?)`?$/s.exec(given) ?? [];
  const named = mounted.named(name);
  if (named) return [named, rest === '' || rest.startsWith('#') ? ROOT_ID + rest : rest];
  const current = mounted.named(trail?.map);
  if (current) return [current, given];
  const names = mounted.mounts.map((mount) => `${mount.name}/`).join(', ');
  throw new UnknownId(`No id ${quoted(given)}. An id begins with the name of its map: ${names}`);
}

/** The address that a reply cites for a page stands for its id. */
function withoutSite(opened: OpenedMap, reference: string): string {
  const site = findSiteUrl(opened);
  if (!site || !reference.startsWith(site)) return reference;
  return decodeAddress(reference.slice(site.length)).replace(/\/(?=#|$)/, '') || ROOT_ID;
}

/** The ids of a call, without repeats. Those that fail are reported beside the rest; if all do, the call is refused. */
export async function resolveTargets(
  call: Call,
  tool: string,
): Promise<{ ids: string[]; targets: Target[]; problems: string[] }> {
  const ids = idsArgument(call.args);
  if (ids.length === 0) {
    throw new FingerpostError(
      `Refused: ${tool} needs ids.\nCall: ${call.formatCall(tool, { why: call.why, ids: ['<an id from a row>'] })}`,
    );
  }
  const targets = new Map<string, Target>();
  const failures: Error[] = [];
  for (const outcome of await Promise.allSettled(ids.map((id) => resolveTarget(call, id)))) {
    if (outcome.status === 'fulfilled') targets.set(keyOfTarget(outcome.value), outcome.value);
    else if (outcome.reason instanceof UnknownId || outcome.reason instanceof UnreachableError)
      failures.push(outcome.reason);
    else throw outcome.reason;
  }
  const problems = [...new Set(failures.map(({ message }) => message))];
  if (targets.size === 0) throw problems.length === 1 ? failures[0] : new FingerpostError(problems.join('\n'));
  return { ids, targets: [...targets.values()], problems };
}

export function keyOfTarget({ opened, row, anchor }: Target): string {
  return [opened.mount.name, opened.map.manifest.build, findSiteUrl(opened), opened.under, row?.id, anchor].join('\n');
}

/** What a step did in each of its maps. */
export function describeVisits(targets: Target[], details: Visit): Visit[] {
  return [...Map.groupBy(targets, ({ opened }) => opened)].map(([opened, own]) => ({
    opened,
    ids: own.map(({ row, anchor }) => withAnchor(row?.id ?? TOPICS_ID, anchor)),
    areas: [...new Set(own.flatMap(({ row }) => findTopArea(opened.map.manifest, row) ?? []))],
    ...details,
  }));
}
