import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { Readable } from 'node:stream';
import { planPages } from './plan.ts';
import { writePage } from './write.ts';

const PAGES_IN_A_COMMIT = 10;
const FIRST_COMMIT = Date.UTC(2020, 0, 1) / 1000;

/** Makes a new folder into a git repository of `count` pages. The same count and seed give the same commits. */
export async function generatePages(dir: string, count: number, seed = 1): Promise<void> {
  mkdirSync(dir, { recursive: true });
  execFileSync('git', ['init', '--quiet', '--initial-branch=main'], { cwd: dir });
  const importer = spawn('git', ['fast-import', '--quiet'], { cwd: dir, stdio: ['pipe', 'ignore', 'inherit'] });
  Readable.from(commits(count, seed)).pipe(importer.stdin);
  const [code] = await once(importer, 'close');
  if (code !== 0) throw new Error(`git could not store the pages in ${dir}.`);
  execFileSync('git', ['-c', 'core.autocrlf=false', 'reset', '--quiet', '--hard'], { cwd: dir });
}

/** A history in git's fast-import format, so that reading ages costs what it does in a real repository. */
function* commits(count: number, seed: number): Generator<string> {
  const pages = planPages(count, seed);
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  for (const [index, { path }] of pages.entries()) {
    if (index % PAGES_IN_A_COMMIT === 0) {
      const committer = `Docs team <docs@example.com> ${FIRST_COMMIT + index * 1000} +0000`;
      yield `commit refs/heads/main\ncommitter ${committer}\n${data('Add pages')}`;
    }
    yield `M 100644 inline ${path}\n${data(writePage(pages, index, seed))}`;
  }
}
