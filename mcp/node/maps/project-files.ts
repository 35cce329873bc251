import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

const MAX_DEPTH = 3;
const MAX_PATHS = 5000;
const MAX_GLOBS = 50;

/** Globs may come from a remote map, so they are only matched against a short listing and never open a path. */
const listings = new Map<string, Promise<string[]>>();

/** Whether a folder shows any of the files that mark a map's kind of project. */
export async function hasProjectFiles(folder: string, globs: string[]): Promise<boolean> {
  const plain = globs.filter(isPlain).slice(0, MAX_GLOBS);
  if (plain.length === 0) return false;
  const listing = listings.get(folder) ?? listPaths(folder);
  listings.set(folder, listing);
  const { default: picomatch } = await import('picomatch');
  const matches = picomatch(
    plain.map((glob) => glob.replace(/\/$/, '')),
    { dot: true },
  );
  return (await listing).some((path) => matches(path));
}

/** Many wildcards, or groups that repeat, could make a match take for ever. */
function isPlain(glob: string): boolean {
  return /^[^()/][^()]{0,199}$/.test(glob) && glob.split(/\*+|\{/).length <= 5;
}

async function listPaths(folder: string): Promise<string[]> {
  const paths: string[] = [];
  const queue = [{ path: '', depth: 1 }];
  for (const { path, depth } of queue) {
    if (paths.length >= MAX_PATHS) break;
    for (const entry of await readdir(join(folder, path), { withFileTypes: true }).catch(() => [])) {
      paths.push(path + entry.name);
      const descends =
        entry.isDirectory() && depth < MAX_DEPTH && entry.name !== 'node_modules' && entry.name !== '.git';
      if (descends) queue.push({ path: `${path}${entry.name}/`, depth: depth + 1 });
    }
  }
  return paths;
}
