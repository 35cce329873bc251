import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { listFolder } from '../emit/files.ts';

/** The path and text of each file of a build, with Pagefind's files unpacked. */
export function readOutput(out: string): { path: string; packed: boolean; text: string }[] {
  return listFolder(out).map((path) => {
    const bytes = readFileSync(join(out, path));
    const packed = bytes[0] === 0x1f && bytes[1] === 0x8b;
    return { path, packed, text: (packed ? gunzipSync(bytes) : bytes).toString() };
  });
}
