import type { Day } from '../model/day.ts';
import { isMapping, parseJsonOrNothing } from '../model/json.ts';
import { LIMITS } from '../model/limits.ts';
import type { Facts } from '../query/look-up.ts';
import { readDay } from '../text/dates.ts';
import { readInput } from './read-input.ts';

/** `id` is the line's own, or else its number. */
export type BatchLine = { id: string | number } & ({ question: string; asOf?: Day; facts?: Facts } | { error: string });

/** Reads the questions of `route --batch` from a file, or from stdin for `-`. */
export async function readBatch(path: string): Promise<BatchLine[]> {
  const { name, text } = await readInput(path);
  return text.split('\n').flatMap((line, index) => (line.trim() === '' ? [] : readLine(line, name, index + 1)));
}

function readLine(line: string, file: string, number: number): BatchLine {
  const {
    id: given,
    question,
    as_of: date,
    facts: stated,
  } = Object(parseJsonOrNothing(line)) as Record<string, unknown>;
  const id = typeof given === 'string' || typeof given === 'number' ? given : number;
  const refuse = (problem: string): BatchLine => ({ id, error: `${file}:${number}: ${problem}.` });
  if (typeof question !== 'string')
    return refuse('each line must be a JSON object with a question, such as {"id": "q1", "question": "Who pays?"}');
  if (Buffer.byteLength(question) > LIMITS.questionBytes)
    return refuse(`a question may be at most ${LIMITS.questionBytes / 1024} KB`);
  if (stated != null && (!isMapping(stated) || Object.values(stated).some((value) => typeof value === 'object')))
    return refuse('facts must be an object of names and values, such as {"version": "29"}');
  const facts = (stated ?? undefined) as Facts | undefined;
  if (date === undefined || date === null || date === '') return { id, question, facts };
  const read = readDay(String(date));
  return 'day' in read ? { id, question, facts, asOf: read.day } : refuse(`as_of ${read.problem}`);
}
