import { linkSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

type File = readonly [path: string, content: string | Uint8Array];

/**
 * Writes files under a folder, making the folders that they need. A file that the `earlier` folder has byte for byte
 * is linked from there: that is quicker to make and to clear away, and keeps its time for rsync and HTTP caches.
 */
export async function writeFiles(
  dir: string,
  files: Iterable<File> | AsyncIterable<File>,
  earlier?: string,
): Promise<void> {
  const made = new Set<string>();
  for await (const [path, content] of files) {
    const target = join(dir, path);
    const folder = dirname(target);
    if (!made.has(folder)) mkdirSync(folder, { recursive: true });
    made.add(folder);
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    if (!earlier || !linkIfEqual(join(earlier, path), target, bytes)) writeFileSync(target, bytes);
  }
}

function linkIfEqual(source: string, target: string, bytes: Uint8Array): boolean {
  try {
    if (lstatSync(source, { throwIfNoEntry: false })?.size !== bytes.length || !readFileSync(source).equals(bytes))
      return false;
    linkSync(source, target);
    return true;
  } catch {
    // The file system has no hard links, or another build has just replaced the folder.
    return false;
  }
}
