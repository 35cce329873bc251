import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { buildMap } from '../build/build.ts';
import { type CompileOptions, compileMap } from '../compile/map.ts';
import { type CorpusOptions, parseCorpus } from '../corpus/corpus.ts';
import { isTextSource } from '../load/sources.ts';
import type { Corpus } from '../model/corpus.ts';
import type { Sources } from '../model/sources.ts';
import { openMap, type PublishedMap } from '../query/map.ts';
import { memoryReader } from '../query/reader.ts';

/** A content folder, as paths and what they hold. */
export type Files = Record<string, string>;

export const CLI = join(import.meta.dirname, '../cli/main.ts');
export const EXAMPLE = join(import.meta.dirname, '../../content');

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

export function sourcesOf(files: Files): Sources {
  const paths = Object.keys(files).sort();
  const texts = new Map(paths.filter(isTextSource).map((path) => [path, files[path] ?? '']));
  return { texts, assets: paths.filter((path) => !texts.has(path)), readFile: (path) => files[path], problems: [] };
}

export function corpusOf(files: Files, options?: CorpusOptions): Corpus {
  return parseCorpus(sourcesOf(files), options);
}

/** A map in memory. It is compiled whatever errors its files have. */
export async function mapOf(files: Files, options?: CorpusOptions & CompileOptions): Promise<PublishedMap> {
  return openMap(memoryReader((await compileMap(corpusOf(files, options), options)).files));
}

/** A temporary folder with these files, removed when the test file ends. */
export function folderOf(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'fingerpost-test-')));
  folders.push(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A temporary folder that holds the built map of these files, without its site. */
export async function builtFolderOf(files: Files, options?: { audience?: string }): Promise<string> {
  const out = join(folderOf(), 'out');
  const { prepared, diagnostics } = await buildMap(folderOf(files), { out, ...options });
  if (!prepared) throw new Error(`The files do not build: ${JSON.stringify(diagnostics, null, 2)}`);
  return out;
}

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

export function runCli(
  args: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv; input?: string } = {},
): Promise<CliResult> {
  return new Promise((resolve) => {
    const settings = { cwd: options.cwd, env: { ...process.env, ...options.env }, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [CLI, ...args], settings, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin?.end(options.input);
  });
}

/** Whether a file is of the table of token vectors, which has every English word whatever the map holds. */
export function isDictionary(path: string): boolean {
  return path.includes('_map/words/');
}
