import type { MapNode } from '../model/corpus.ts';
import { sumBy } from '../model/count.ts';
import { pickShard } from '../model/paths.ts';

export const SEARCH_FOLDER = '_pagefind';

/**
 * Pagefind needs some 60 times a text's size in memory, and cannot update an index, so a large site is indexed in
 * parts. Each is one more request for every word that a reader types.
 */
const CHARACTERS_A_PART = 6_000_000;

/**
 * Deals the pages out by a hash, so that a word is as rare in one part as in another, their scores compare, and a new
 * page moves no other. The editions of a page stay together.
 */
export function splitSearch(nodes: MapNode[], size = CHARACTERS_A_PART): MapNode[][] {
  const count = Math.max(1, Math.ceil(sumBy(nodes, ({ file }) => file?.body.length ?? 0) / size));
  const parts = Map.groupBy(nodes, ({ key }) => pickShard(key, count));
  return [...parts].sort(([a], [b]) => a - b).map(([, part]) => part);
}

/** Where a part lies in the site. The search box loads the first, and merges the others into it. */
export function searchFolder(part: number): string {
  return part === 0 ? SEARCH_FOLDER : `${SEARCH_FOLDER}/${part}`;
}
