import { lstatSync, realpathSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { ancestorsOf, areaOfPage, isDocumentPath, keyOf, ROOT_ID } from '../model/id.ts';
import type { Sources } from '../model/sources.ts';
import { type Listing, whyNotFollowed } from './files.ts';

/** Finds what bears on who may see the listed files and is not among them: where links lead, and left-out area pages. */
export function findUnlisted(
  root: string,
  { paths, linked, leftOut }: Listing,
  read: (path: string) => string | undefined,
): Pick<Sources, 'realPaths' | 'leftOut'> {
  const realPath = (path: string): string => relative(root, realpathSync(join(root, path))).replaceAll(sep, '/');
  const placesBehind = (path: string): string[] =>
    [...new Set([posix.join(realPath(posix.dirname(path)), posix.basename(path)), realPath(path)])].filter(
      (place) => place !== path,
    );
  const folders = new Set(leftOut.length > 0 ? [ROOT_ID, ...paths.flatMap(ancestorsOf)].map(keyOf) : []);
  const readAreaPage = (path: string): string | null | undefined => {
    if (!isDocumentPath(path) || !folders.has(keyOf(areaOfPage(path)))) return undefined;
    if (lstatSync(join(root, path)).isDirectory()) return undefined;
    return whyNotFollowed(root, path, false) ? null : (read(path) ?? null);
  };
  return {
    realPaths: new Map(linked.map((path) => [path, placesBehind(path)])),
    leftOut: new Map(leftOut.map((path) => [path, readAreaPage(path)])),
  };
}
