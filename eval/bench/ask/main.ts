// A process of its own for one search engine, so that its memory is its own: node main.ts <engine> <job file>
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { loadLanguage } from '../../../src/text/language.ts';
import { median } from '../harness/figures.ts';
import { type Question, readPage } from '../questions.ts';

export interface Job {
  dir: string;
  paths: string[];
  lang: string;
  map: string;
  packageDir: string;
  /** Where MiniSearch is installed. */
  peerDir?: string;
  questions: Question[];
}

export interface Answer {
  /** The median of the first pass over the questions, and of the second. */
  firstMs: number;
  warmMs: number;
  /** The share of questions whose page is in the first eight. */
  found: number;
  /** The bytes of the index that each of some questions read from a map that was just opened. */
  coldBytes: number[];
}

interface Engine {
  search: Search;
  coldBytes(): Promise<number[]>;
}

type Search = (question: string) => Promise<{ id: string }[]>;

const COLD_QUESTIONS = 30;

const [engine, file = ''] = process.argv.slice(2);
const job: Job = JSON.parse(readFileSync(file, 'utf8'));

async function fingerpost(onRead?: (path: string, bytes: number) => void): Promise<Search> {
  const compiled = (path: string): string => pathToFileURL(join(job.packageDir, 'dist', path)).href;
  const query: typeof import('../../../src/query/index.ts') = await import(compiled('src/query/index.js'));
  const location: typeof import('../../../mcp/node/maps/location.ts') = await import(
    compiled('mcp/node/maps/location.js')
  );
  const reader = location.folderReader(job.map);
  const map = await query.openMap({
    location: reader.location,
    async read(path) {
      const content = await reader.read(path);
      onRead?.(path, Buffer.byteLength(content));
      return content;
    },
  });
  return async (question) => (await query.route(map, question, { asOf: query.today() })).results;
}

/** With Fingerpost's stop words, which spare it the longest lists, and with no prefix or fuzzy matching. */
async function miniSearch(): Promise<Engine> {
  const MiniSearch = createRequire(join(job.peerDir ?? '', 'package.json'))('minisearch');
  const language = await loadLanguage(job.lang);
  const index = new MiniSearch({
    fields: ['title', 'line', 'body'],
    processTerm: (term: string) => (language.isStop(term.toLowerCase()) ? null : term.toLowerCase()),
    searchOptions: { boost: { title: 3, line: 3 } },
  });
  for (const page of job.paths.map((path) => readPage(job.dir, path))) if (!index.has(page.id)) index.add(page);
  return {
    search: async (question) => index.search(question).slice(0, 8),
    // Its serialised index loads only whole.
    coldBytes: async () => [Buffer.byteLength(JSON.stringify(index))],
  };
}

async function pass(search: Search): Promise<{ ms: number; found: number }> {
  const times: number[] = [];
  let found = 0;
  for (const { text, id } of job.questions) {
    const began = performance.now();
    const results = await search(text);
    times.push(performance.now() - began);
    found += Number(results.some((result) => result.id === id));
  }
  return { ms: median(times), found: found / job.questions.length };
}

async function coldBytes(): Promise<number[]> {
  const totals: number[] = [];
  for (const { text } of job.questions.slice(0, COLD_QUESTIONS)) {
    let total = 0;
    const search = await fingerpost((path, bytes) => {
      if (path.startsWith('_map/search/')) total += bytes;
    });
    await search(text);
    totals.push(total);
  }
  return totals;
}

const asked: Engine = engine === 'minisearch' ? await miniSearch() : { search: await fingerpost(), coldBytes };
const [first, warm] = [await pass(asked.search), await pass(asked.search)];
const answer: Answer = { firstMs: first.ms, warmMs: warm.ms, found: warm.found, coldBytes: await asked.coldBytes() };
console.log(JSON.stringify(answer));
