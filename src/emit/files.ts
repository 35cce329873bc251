import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

type File = readonly [path: string, content: string | Uint8Array];

/** Writes files under a folder, making the folders that they need. Many small files go fastest one by one. */
export async function writeFiles(dir: string, files: Iterable<File> | AsyncIterable<File>): Promise<void> {
  const made = new Set<string>();
  for await (const [path, content] of files) {
    const target = join(dir, path);
    if (!made.has(dirname(target))) mkdirSync(dirname(target), { recursive: true });
    made.add(dirname(target));
    writeFileSync(target, content);
  }
}
