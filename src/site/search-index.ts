import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { startThreads, type Threads } from '../load/thread.ts';
import { FingerpostError } from '../model/diagnostic.ts';
import { primaryLanguage } from './labels/wording.ts';
import type { Job, Outcome, default as runJob } from './pagefind-thread.ts';
import { givesWay } from './routes.ts';
import { searchFolder } from './search-parts.ts';
import { renderRecord } from './search-record.ts';
import type { Site } from './site.ts';

/** Pages sent to Pagefind before the next are rendered. Its process indexes one batch while this one renders the next. */
const BATCH = 32;
/** Parts that are indexed at the same time. Memory sets this limit, not cores. */
const AT_ONCE = 2;

type Pagefind = Threads<typeof runJob>;

export interface Indexing {
  /** Waits for Pagefind, and throws if it failed. Returns the files that were not written, by their paths in the site. */
  finished(): Promise<Map<string, Uint8Array>>;
  /** Ends Pagefind's process, if it is still at work. */
  stop(): Promise<void>;
}

/** Renders every body and returns, while Pagefind goes on to index them and, given a `root`, to write under it. */
export async function indexSite(site: Site, root?: string, onPage?: (count: number) => void): Promise<Indexing> {
  // A pool for each thread, since all the pages of a part must reach the same Pagefind.
  const start = (): Promise<Pagefind> => startThreads(new URL('./pagefind-thread.ts', import.meta.url));
  const threads = await Promise.all(
    Array.from({ length: Math.min(AT_ONCE, site.searchParts, availableParallelism()) }, start),
  );
  const stop = async (): Promise<void> => {
    await Promise.all(threads.map((thread) => ask(thread, { kind: 'stop' }).then(() => thread.destroy())));
  };
  const outcomes: Promise<Outcome & { part: number }>[] = [];
  try {
    for (const [part, job] of planJobs(site, root, onPage)) {
      outcomes.push(ask(threads[part % threads.length] as Pagefind, job).then((outcome) => ({ ...outcome, part })));
      await setImmediate();
    }
  } catch (error) {
    await stop();
    throw error;
  }
  const all = Promise.all(outcomes).finally(stop);
  return { stop, finished: async () => collectFiles(await all) };
}

function ask(thread: Pagefind, job: Job): Promise<Outcome> {
  return thread.run(job).catch((error) => ({ errors: [String(error)] }));
}

function* planJobs(site: Site, root?: string, onPage?: (count: number) => void): Iterable<[part: number, Job]> {
  const language = primaryLanguage(site.wording.lang).replace(/^(ja|th|zh)$/, 'en');
  let count = 0;
  for (let part = 0; part < site.searchParts; part++) {
    // Pages are dealt out in turn, so that a word is as rare in one part as in another, and their scores compare.
    const ids = [...site.corpus.nodes.keys()].filter(
      (id, place) => place % site.searchParts === part && !givesWay(site, id),
    );
    for (let start = 0; start < ids.length; start += BATCH) {
      const pages = ids.slice(start, start + BATCH).flatMap((id) => renderRecord(site, site.node(id)) ?? []);
      count += pages.length;
      onPage?.(count);
      yield [part, { kind: 'add', language, pages }];
    }
    yield [part, { kind: 'finish', folder: root && join(root, searchFolder(part)) }];
  }
}

function collectFiles(outcomes: (Outcome & { part: number })[]): Map<string, Uint8Array> {
  const errors = outcomes.flatMap((outcome) => outcome.errors);
  if (errors.length > 0)
    throw new FingerpostError(`Pagefind could not build the site's search: ${errors.slice(0, 3).join('; ')}`);
  return new Map(
    outcomes.flatMap(({ part, files = [] }) =>
      files.map(({ path, content }) => [`${searchFolder(part)}/${path}`, content]),
    ),
  );
}
