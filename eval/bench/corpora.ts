import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { say } from '../../scripts/launcher/child.js';
import { figure } from './harness/figures.ts';
import { filesIn } from './harness/files.ts';
import type { Workspace } from './harness/workspace.ts';
import { generatePages } from './pages/generate.ts';

/** Pages in the workspace, which a measure may edit. */
export interface Corpus {
  name: string;
  dir: string;
  /** The Markdown files, from `dir`. */
  paths: string[];
  generated: boolean;
}

export async function generatedCorpus(workspace: Workspace, size: number): Promise<Corpus> {
  say(`Generating ${figure(size)} pages.`);
  const dir = workspace.empty(`pages-${size}`);
  await generatePages(dir, size);
  return { name: figure(size), dir, paths: pagesIn(dir), generated: true };
}

/** Works on a copy, so the folder itself is only read. */
export function realCorpus(workspace: Workspace, folder: string, lang?: string): Corpus {
  const dir = workspace.empty('pages-real');
  cpSync(folder, dir, { recursive: true, dereference: true, filter: (path) => basename(path) !== 'node_modules' });
  if (lang) appendFileSync(join(dir, 'fingerpost.yaml'), `\nlang: ${lang}\n`);
  const paths = pagesIn(dir);
  if (paths.length === 0) throw new Error(`${folder} holds no .md file.`);
  const name = basename(/^(docs|content)$/.test(basename(folder)) ? dirname(folder) : folder);
  return { name: `${name} (${figure(paths.length)})`, dir, paths, generated: false };
}

export function pagesIn(dir: string): string[] {
  return filesIn(dir).filter((path) => path.endsWith('.md') && !/(^|\/)\./.test(path));
}

/** The page that measures edit. */
export function editedPath({ paths }: Corpus): string {
  return paths[Math.floor(paths.length / 2)] as string;
}

/** Lends `work` a function that adds a paragraph to one page, and puts the page back afterwards. */
export async function withEdits<T>(corpus: Corpus, work: (add: (text: string) => void) => Promise<T>): Promise<T> {
  const file = join(corpus.dir, editedPath(corpus));
  const before = readFileSync(file);
  try {
    return await work((text) => appendFileSync(file, `\n${text}\n`));
  } finally {
    writeFileSync(file, before);
  }
}
