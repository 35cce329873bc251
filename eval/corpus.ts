import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { Progress } from '../src/build/prepare.ts';
import { compileMap } from '../src/compile/map.ts';
import { parseCorpus } from '../src/corpus/corpus.ts';
import { parseQuestions } from '../src/corpus/questions.ts';
import { embedCorpus } from '../src/embed/corpus.ts';
import { writeFiles } from '../src/emit/files.ts';
import { loadSources } from '../src/load/sources.ts';
import { type Diagnostic, FingerpostError } from '../src/model/diagnostic.ts';
import type { Question } from '../src/model/questions.ts';
import type { Sources } from '../src/model/sources.ts';
import { openMap, type PublishedMap } from '../src/query/map.ts';
import { memoryReader } from '../src/query/reader.ts';
import { problemsText, readQuestions } from './questions.ts';
import { generateStress, type Stress } from './stress/generate.ts';
import type { Files } from './stress/writing.ts';

export interface TestSet {
  map: PublishedMap;
  questions: Question[];
}

export interface BuildOptions {
  embeddings?: boolean;
  embedder?: string;
  progress?: Progress;
}

function refuseErrors(problems: Diagnostic[]): void {
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new FingerpostError(`The test set has errors.\n${problemsText(errors).trimEnd()}`);
}

export async function buildSources(
  sources: Sources,
  { embeddings, embedder, progress }: BuildOptions = {},
): Promise<PublishedMap> {
  progress?.('Building the map');
  const corpus = parseCorpus(sources);
  refuseErrors(corpus.problems);
  const vectors = embeddings ? await embedCorpus(corpus, { model: embedder, progress }) : undefined;
  return openMap(memoryReader((await compileMap(corpus, { vectors })).files));
}

export function buildFiles(texts: Files, options: BuildOptions = {}): Promise<PublishedMap> {
  return buildSources({ texts, assets: [], problems: [] }, options);
}

const QUESTIONS_FILE = 'questions.jsonl';

function jsonLines({ questions }: Stress): string {
  return questions.map((question) => `${JSON.stringify(question)}\n`).join('');
}

export async function stressSet(stress: Stress, options: BuildOptions = {}): Promise<TestSet> {
  const { questions, problems } = parseQuestions(QUESTIONS_FILE, jsonLines(stress));
  refuseErrors(problems);
  return { map: await buildFiles(stress.files, options), questions };
}

/** Writes the corpus in the layout that `folderSet` reads. */
export async function writeStress(stress: Stress, folder: string): Promise<void> {
  if (existsSync(folder) && readdirSync(folder).length > 0) {
    throw new FingerpostError(`${folder} is not empty. Give --write a new folder.`);
  }
  writeFiles(join(folder, 'docs'), stress.files);
  writeFiles(folder, [[QUESTIONS_FILE, jsonLines(stress)]]);
}

/** A folder that holds `docs/` and `questions.jsonl`. */
export async function folderSet(folder: string, options: BuildOptions): Promise<TestSet> {
  if (!existsSync(join(folder, 'docs')) || !existsSync(join(folder, QUESTIONS_FILE))) {
    throw new FingerpostError(
      `${folder} is not a test set: give "stress", "behaviour", or a folder with docs/ and ${QUESTIONS_FILE}.`,
    );
  }
  return pairedSet(join(folder, 'docs'), join(folder, QUESTIONS_FILE), options);
}

/** "stress", a folder for `folderSet`, or `DOCS=QUESTIONS`. */
export function openSet(name: string, options: BuildOptions = {}): Promise<TestSet> {
  const [docs = '', questions] = name.split('=');
  if (questions) return pairedSet(docs, questions, options);
  return name === 'stress' ? stressSet(generateStress(), options) : folderSet(name, options);
}

/** What a table calls a set. */
export function nameSet(name: string): string {
  return parse(name.split('=').at(-1) ?? '').name;
}

async function pairedSet(docs: string, file: string, options: BuildOptions): Promise<TestSet> {
  const map = await buildSources(await loadSources(docs), options);
  const { questions, problems } = await readQuestions(file, map);
  // A published figure must not rest on labels that name nothing.
  refuseErrors(problems.map((problem) => ({ ...problem, severity: 'error' })));
  return { map, questions };
}
