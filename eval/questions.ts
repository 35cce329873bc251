import { readFile } from 'node:fs/promises';
import { parseQuestions } from '../src/corpus/questions.ts';
import { decodeText } from '../src/load/decode.ts';
import { today } from '../src/model/day.ts';
import { type Diagnostic, FingerpostError } from '../src/model/diagnostic.ts';
import type { Question } from '../src/model/questions.ts';
import type { PublishedMap } from '../src/query/map.ts';
import { judge } from '../src/query/router/judge.ts';

export interface QuestionFile {
  questions: Question[];
  problems: Diagnostic[];
}

/** Reads questions for a map. An id that the map lacks is a warning: no arm can find it, and each scores a miss. */
export async function readQuestions(file: string, map: PublishedMap): Promise<QuestionFile> {
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new FingerpostError(`Cannot read the questions in ${file} (${code === 'ENOENT' ? 'no such file' : code}).`);
  });
  const decoded = decodeText(file, bytes);
  if (decoded.text === undefined) return { questions: [], problems: decoded.problems };
  const { questions, problems } = parseQuestions(file, decoded.text);
  if (questions.length === 0 && problems.length === 0) {
    throw new FingerpostError(`${file} holds no questions. Each needs a "question", and the ids of its "gold".`);
  }
  const unknown: Diagnostic[] = [];
  for (const question of questions) {
    for (const id of (await judge(map, question, [], today())).unknown) {
      const [near] = unknown.length < 20 ? await map.nearest(id) : [];
      unknown.push({
        rule: 'questions',
        severity: 'warning',
        file,
        line: question.line,
        column: 1,
        message: `The map has no "${id}", so no arm can find it.`,
        hint: near ? `Did you mean ${near}?` : 'Name a document by its path, without the extension.',
      });
    }
  }
  return { questions, problems: [...decoded.problems, ...problems, ...unknown] };
}

const SHOWN = 20;

export function problemsText(problems: Diagnostic[]): string {
  const lines = problems
    .toSorted((a, b) => a.severity.localeCompare(b.severity))
    .slice(0, SHOWN)
    .map(
      ({ file, line, column, severity, message, hint }) =>
        `${file}:${line}:${column}: ${severity}: ${message} ${hint}\n`,
    );
  return lines.join('') + (problems.length > SHOWN ? `And ${problems.length - SHOWN} more.\n` : '');
}
