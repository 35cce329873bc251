import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '../load/decode.ts';
import type { Day } from '../model/day.ts';
import { FingerpostError } from '../model/diagnostic.ts';
import { LIMITS } from '../model/limits.ts';
import { readDay } from '../text/dates.ts';

/** `id` is the line's own, or else its number. */
export type BatchLine = { id: string | number } & ({ question: string; asOf?: Day } | { error: string });

/** Reads the questions of `route --batch` from a file, or from stdin for `-`. */
export async function readBatch(path: string): Promise<BatchLine[]> {
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error: NodeJS.ErrnoException) => {
    throw new FingerpostError(`Cannot read ${path}: ${error.code === 'ENOENT' ? 'it does not exist' : error.code}.`);
  });
  const name = path === '-' ? 'stdin' : path;
  const { text, problems } = decodeText(name, bytes);
  if (text === undefined) throw new FingerpostError(`${name}: ${problems[0]?.message}`);
  return text.split('\n').flatMap((line, index) => (line.trim() === '' ? [] : readLine(line, name, index + 1)));
}

function readLine(line: string, file: string, number: number): BatchLine {
  const { id: given, question, as_of: date } = parseFields(line);
  const id = typeof given === 'string' || typeof given === 'number' ? given : number;
  const refuse = (problem: string): BatchLine => ({ id, error: `${file}:${number}: ${problem}.` });
  if (typeof question !== 'string')
    return refuse('each line must be a JSON object with a question, such as {"id": "q1", "question": "Who pays?"}');
  if (Buffer.byteLength(question) > LIMITS.questionBytes)
    return refuse(`a question may be at most ${LIMITS.questionBytes / 1024} KB`);
  if (date === undefined || date === null || date === '') return { id, question };
  const read = readDay(String(date));
  return 'day' in read ? { id, question, asOf: read.day } : refuse(`as_of ${read.problem}`);
}

function parseFields(line: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(line) };
  } catch {
    return {};
  }
}
