import type { MapNode } from '../../model/corpus.ts';
import { ancestorsOf } from '../../model/id.ts';
import type { Site } from '../site.ts';

/** A page's weight must not grow with the site, so these lists are capped, and say what they left out. */
const MOST_SIBLINGS = 21;
const MOST_BACKLINKS = 12;

export interface Nearby {
  /** The areas above the page, from the top down. */
  path: MapNode[];
  /** The page, among the siblings nearest to it. */
  siblings: MapNode[];
  before: number;
  after: number;
}

export function findNearby(site: Site, node: MapNode): Nearby {
  const all = node.parent ? site.node(node.parent).children : [];
  const index = site.places.get(node.id)?.index ?? 0;
  const before = Math.max(0, Math.min(index - Math.floor(MOST_SIBLINGS / 2), all.length - MOST_SIBLINGS));
  const siblings = all.slice(before, before + MOST_SIBLINGS).map(site.node);
  return { path: ancestorsOf(node.id).map(site.node), siblings, before, after: all.length - before - siblings.length };
}

export function listBacklinks(site: Site, id: string): { shown: MapNode[]; more: number } {
  const all = [...(site.backlinks.get(id) ?? [])];
  return { shown: all.slice(0, MOST_BACKLINKS).map(site.node), more: Math.max(0, all.length - MOST_BACKLINKS) };
}

/** The two highest levels of heading. */
export function listContents({ sections }: MapNode): { anchor: string; heading: string; nested: boolean }[] {
  const headed = sections.filter(({ depth, heading }) => depth > 0 && heading);
  const top = headed.reduce((least, { depth }) => Math.min(least, depth), 6);
  return headed.flatMap(({ anchor, heading, depth }) =>
    depth <= top + 1 ? { anchor, heading, nested: depth > top } : [],
  );
}

/** The style that gives an element the colour of the node's top-level area. */
export function hueStyle(site: Site, id: string): string | undefined {
  const hue = site.hues.get(ancestorsOf(id)[0] ?? id);
  return hue === undefined ? undefined : `--hue:${hue}`;
}
