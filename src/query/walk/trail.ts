import { TOPICS_ID } from '../../model/id.ts';
import type { Facts } from '../look-up.ts';
import type { Cursor } from '../router/result.ts';
import { readHandle } from './handle.ts';
import type { WalkRecord } from './record.ts';

/** A top-level area of one map. */
export interface Place {
  map: string;
  area: string;
}

/** What a walk has done so far. A step works without it, but gives no notices. */
export interface Trail {
  question?: string;
  /** The question of the last start, if it had one. Its later pages are cut by that. */
  asked?: string;
  /** Those that its starts were given, with the editions that they chose. */
  facts?: Facts;
  /** The map of the last step. */
  map?: string;
  /** The build last seen of each map. */
  builds: Map<string, string>;
  /** The last ids that it read, with no map's name. */
  read: string[];
  /** Oldest first. */
  entered: Place[];
  /** The areas of the last step that entered any. Going back to hop 0 does not change them. */
  current: Place[];
  /** Continues the router's last result, in the map that gave it. */
  more?: { map: string; cursor: Cursor };
}

const MAX_PLACES = 64;
const MAX_READ = 20;

export function newTrail(): Trail {
  return { builds: new Map(), read: [], entered: [], current: [] };
}

export function hasPlace(places: Place[], { map, area }: Place): boolean {
  return places.some((place) => place.map === map && place.area === area);
}

export function listPlaces(records: WalkRecord[]): Place[] {
  return records.flatMap(({ map, areas = [] }) => (map ? areas.map((area) => ({ map: map.name, area })) : []));
}

/** The areas that a step leaves for one that is new to the walk. A step that names both leaves neither. */
export function leftBy(trail: Trail, places: Place[]): Place[] {
  if (places.every((place) => hasPlace(trail.entered, place))) return [];
  return trail.current.filter((place) => !hasPlace(places, place));
}

/** A briefing reads the documents that it drew on, whatever it was asked for. A start reads the clear fit that it quotes. */
export function pagesRead({ tool, budget, found = [], ids = [] }: WalkRecord): string[] {
  if (tool !== 'read' && tool !== 'start') return [];
  // An anchor has no slash and is never empty, which tells it from the `#` of a name such as `C#`.
  return budget ? found : ids.filter((id) => !id.startsWith(TOPICS_ID)).map((id) => id.replace(/#[^#/]+$/, ''));
}

/** Adds one call, which has a record for each map that it touched. */
export function advance(trail: Trail, records: WalkRecord[]): void {
  for (const record of records) {
    const { tool, query, map, next, continues } = record;
    trail.read = [...new Set([...trail.read, ...pagesRead(record)])].slice(-MAX_READ);
    if (tool === 'start') Object.assign(trail, { asked: query, facts: record.facts ?? trail.facts });
    if (tool === 'start' && query && !continues) trail.question = query;
    if (!map) continue;
    trail.map = map.name;
    trail.builds.set(map.name, map.build);
    if (next) trail.more = { map: map.name, cursor: next };
  }
  const places = listPlaces(records);
  if (places.length === 0) return;
  trail.entered = [...trail.entered, ...places.filter((place) => !hasPlace(trail.entered, place))].slice(-MAX_PLACES);
  trail.current = places;
}

/** Groups a log by walk, and each walk by call. A walk that changed its date has two handles, but one nonce. */
export function callsByWalk(records: WalkRecord[]): Map<string, WalkRecord[][]> {
  const walks = new Map<string, WalkRecord[][]>();
  for (const record of records) {
    const nonce = readHandle(record.walk)?.nonce ?? record.walk;
    const calls = walks.get(nonce) ?? [];
    walks.set(nonce, calls);
    const last = calls.at(-1);
    const sameCall = last?.every(
      ({ at, tool, map }) => at === record.at && tool === record.tool && map?.name !== record.map?.name,
    );
    if (last && sameCall) last.push(record);
    else calls.push([record]);
  }
  return walks;
}

export function rebuildTrail(calls: WalkRecord[][]): Trail {
  const trail = newTrail();
  for (const records of calls) advance(trail, records);
  return trail;
}
