import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '../load/decode.ts';
import { FingerpostError } from '../model/diagnostic.ts';

/** The text of a file that an argument names, or of stdin for `-`. */
export async function readInput(path: string): Promise<{ name: string; text: string }> {
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error: NodeJS.ErrnoException) => {
    throw new FingerpostError(`Cannot read ${path}: ${error.code === 'ENOENT' ? 'it does not exist' : error.code}.`);
  });
  const name = path === '-' ? 'stdin' : path;
  const { text, problems } = decodeText(name, bytes);
  if (text === undefined) throw new FingerpostError(`${name}: ${problems[0]?.message} ${problems[0]?.hint}`);
  return { name, text };
}
