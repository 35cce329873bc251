import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** The path and text of each file of a build, with Pagefind's files unpacked. */
export function readOutput(out: string): { path: string; packed: boolean; text: string }[] {
  const paths = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return paths.map(({ parentPath, name }) => {
    const bytes = readFileSync(join(parentPath, name));
    const packed = bytes[0] === 0x1f && bytes[1] === 0x8b;
    return {
      path: relative(out, join(parentPath, name)),
      packed,
      text: (packed ? gunzipSync(bytes) : bytes).toString(),
    };
  });
}
