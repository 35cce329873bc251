import type { Corpus } from '../model/corpus.ts';

export const SEARCH_FOLDER = '_pagefind';

/** Pagefind needs some 60 times a text's size in memory, so a large site is indexed in parts. */
const CHARACTERS_A_PART = 12_000_000;

export function countSearchParts({ nodes }: Corpus): number {
  const characters = [...nodes.values()].reduce((sum, { file }) => sum + (file?.body.length ?? 0), 0);
  return Math.max(1, Math.min(nodes.size, Math.ceil(characters / CHARACTERS_A_PART)));
}

/** Where a part lies in the site. The search box loads the first, and merges the others into it. */
export function searchFolder(part: number): string {
  return part === 0 ? SEARCH_FOLDER : `${SEARCH_FOLDER}/${part}`;
}
