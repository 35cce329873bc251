import { conform } from '../markdown/front-matter/conform.ts';
import { type KeyPath, positionOf } from '../markdown/front-matter/positions.ts';
import { readYaml } from '../markdown/front-matter/yaml.ts';
import { type Diagnostic, FILE_START, type Position } from '../model/diagnostic.ts';
import { isMapping } from '../model/json.ts';
import { LIMITS } from '../model/limits.ts';
import { type Question, questionSchema } from '../model/questions.ts';

export interface ParsedQuestions {
  questions: Question[];
  problems: Diagnostic[];
}

interface Item {
  value: unknown;
  at: (path: KeyPath) => Position;
}

/** Reads route tests from YAML (a list, or one under `questions`) or from JSON Lines. */
export function parseQuestions(file: string, text: string): ParsedQuestions {
  const problems: Diagnostic[] = [];
  const report = (at: Position, message: string, hint: string, more?: Partial<Diagnostic>): void => {
    problems.push({ rule: 'questions', severity: 'error', file, ...at, message, hint, ...more });
  };
  const isJsonLines =
    (/\.(jsonl|ndjson)$/i.test(file) && !text.trimStart().startsWith('[')) || /^\s*\{.*\}[ \t]*\n\s*\{/.test(text);
  const items = isJsonLines ? jsonItems(text, report) : yamlItems(file, text, problems);
  const questions = new Map<string, Question>();
  items.forEach(({ value, at }, index) => {
    const read = conform(questionSchema, value, ({ kind, path, message, hint }) => {
      if (kind === 'unknown') return;
      const severity = kind === 'near-miss' ? 'warning' : 'error';
      report(at(path), message.replace(/^The file/, 'This question'), hint, { severity });
    });
    if (!read) return;
    const id = read.id ?? String(index + 1);
    if (new TextEncoder().encode(read.question).length > LIMITS.questionBytes) {
      report(at(['question']), `The question is past the limit of ${LIMITS.questionBytes / 1024} KB.`, 'Shorten it.', {
        rule: 'limit',
      });
    } else if (questions.has(id)) {
      report(
        at(['id']),
        `The id "${id}" is also on line ${questions.get(id)?.line}.`,
        'Give each question its own id.',
      );
    } else questions.set(id, { ...read, id, line: at([]).line });
  });
  return { questions: [...questions.values()], problems };
}

/** A file may hold several YAML documents, with `---` between them. */
function yamlItems(file: string, text: string, problems: Diagnostic[]): Item[] {
  let nextLine = 1;
  return text.split(/^---[ \t]*$/m).flatMap((part) => {
    const firstLine = nextLine;
    nextLine += part.split('\n').length - 1;
    return documentItems(file, part, firstLine, problems);
  });
}

function documentItems(file: string, text: string, firstLine: number, problems: Diagnostic[]): Item[] {
  const { value, positions, problems: own } = readYaml(text, { file, rule: 'questions', firstLine });
  problems.push(...own);
  const key = isMapping(value) ? Object.keys(value).find((name) => name.toLowerCase() === 'questions') : undefined;
  const list = key && isMapping(value) ? value[key] : value;
  return [list || []].flat().map((item, index) => ({
    value: item,
    at(path) {
      const found = positionOf(positions, [...(key ? [key] : []), ...(Array.isArray(list) ? [index] : []), ...path]);
      return found === FILE_START ? (Object.values(positions)[0] ?? found) : found;
    },
  }));
}

function jsonItems(text: string, report: (at: Position, message: string, hint: string) => void): Item[] {
  return text.split('\n').flatMap((line, index): Item[] => {
    const at = { line: index + 1, column: 1 };
    if (/^\s*(```\w*\s*$|\/\/|$)/.test(line)) return [];
    try {
      return [{ value: JSON.parse(line), at: () => at }];
    } catch (error) {
      report(at, `This line is not JSON: ${(error as Error).message}.`, 'Put one whole JSON object on each line.');
      return [];
    }
  });
}
