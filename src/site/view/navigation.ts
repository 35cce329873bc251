import type { MapNode } from '../../model/corpus.ts';
import type { Site } from '../site.ts';

/** A page's weight must not grow with the site, so this list is capped, and says what it left out. */
const MOST_BACKLINKS = 12;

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
  const hue = site.hues.get(site.corpus.nodes.get(id)?.key ?? '');
  return hue === undefined ? undefined : `--hue:${hue}`;
}
