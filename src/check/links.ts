import { posix } from 'node:path';
import { distance } from 'fastest-levenshtein';
import type { Corpus, MapNode, Target } from '../model/corpus.ts';
import { keyOf, nameOf } from '../model/id.ts';
import { memoize } from '../model/memoize.ts';
import type { SourceLink } from '../model/parsed-file.ts';
import { encodePath } from '../model/paths.ts';
import { nearest } from '../text/nearest.ts';
import type { Place } from './rule.ts';

export interface FollowedLink {
  node: MapNode;
  link: SourceLink;
  target: Target;
  place: Place;
}

/** Every link and image whose target is of interest. */
export function* linksTo(corpus: Corpus, wanted: (target: Target) => boolean): Iterable<FollowedLink> {
  for (const node of corpus.nodes.values()) {
    for (const [index, target] of node.targets.entries()) {
      const link = node.file?.links[index];
      if (!node.file || !link || !wanted(target)) continue;
      yield { node, link, target, place: { file: node.file.path, line: link.line, column: link.column } };
    }
  }
}

/** The address that a page would write to reach a path. */
export function linkFrom(file: string, path: string): string {
  const relative = posix.relative(`/${posix.dirname(file)}`, `/${path}`) || '.';
  return /[\s#%?()]/.test(relative) ? encodePath(relative) : relative;
}

const MOST_CANDIDATES = 40;

/**
 * Returns what finds the path that was probably meant. It weighs only paths that share the name, an end of the
 * name or the folder, so a large map with many broken links does not compare every pair.
 */
export function pathFinder(paths: string[]): (sought: string) => string | undefined {
  const keysOf = (path: string): string[] => {
    const key = keyOf(path);
    const name = nameOf(key).replace(/\.\w+$/, '');
    const folder = posix.dirname(key);
    return [
      `=${nameOf(folder)}/${name}`,
      `=${name}`,
      `${folder}/${name[0]}`,
      `${folder}/`,
      `^${name.slice(0, 4)}`,
      `$${name.slice(-4)}`,
    ];
  };
  let buckets: Map<string, string[]> | undefined;
  const known = new Set(paths);
  return memoize((sought: string) => {
    // A site that is served under a prefix, or falls back to another language, leaves a first part too many.
    const unprefixed = sought.slice(sought.indexOf('/') + 1);
    if (known.has(unprefixed)) return unprefixed;
    if (paths.length <= MOST_CANDIDATES) return nearest(sought, paths)[0];
    buckets ??= fillBuckets(paths, keysOf);
    const candidates = new Set(keysOf(sought).flatMap((key) => buckets?.get(key) ?? []));
    return nearest(sought, candidates, 5).find((path) => isPlausible(sought, path));
  }, new Map());
}

/** In a large map some name is always near, so a match must also keep the name or the folder. */
function isPlausible(sought: string, path: string): boolean {
  const [a, b] = [posix.parse(keyOf(sought)), posix.parse(keyOf(path))];
  return a.name === b.name || a.dir === b.dir || distance(keyOf(sought), keyOf(path)) <= 3;
}

function fillBuckets(paths: string[], keysOf: (path: string) => string[]): Map<string, string[]> {
  const buckets = new Map<string, string[]>();
  for (const path of paths) {
    for (const key of keysOf(path)) {
      const bucket = buckets.get(key);
      if (!bucket) buckets.set(key, [path]);
      else if (bucket.length < MOST_CANDIDATES) bucket.push(path);
    }
  }
  return buckets;
}
