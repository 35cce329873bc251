// Pagefind is a process that is fed through a pipe. The thread that draws pages is too busy to keep that pipe full.
import * as pagefind from 'pagefind';

export type Job =
  | { kind: 'add'; language: string; pages: pagefind.HTMLFile[] }
  /** Ends the index of the pages added so far. Its files are written to the folder or, without one, returned. */
  | { kind: 'finish'; folder?: string }
  /** Takes effect at once: jobs that wait are dropped. */
  | { kind: 'stop' };

export interface Outcome {
  errors: string[];
  files?: pagefind.IndexFile[];
}

let index: pagefind.PagefindIndex | undefined;
let stopped = false;
let last: Promise<Outcome> = Promise.resolve({ errors: [] });

export default function runJob(job: Job): Promise<Outcome> {
  if (job.kind === 'stop') {
    stopped = true;
    return pagefind.close().then(() => ({ errors: [] }));
  }
  const run = (): Promise<Outcome> => (job.kind === 'add' ? add(job.pages, job.language) : finish(job.folder));
  last = last.then(() => (stopped ? { errors: [] } : run())).catch((error) => ({ errors: [String(error)] }));
  return last;
}

async function finish(folder: string | undefined): Promise<Outcome> {
  const outcome = await (folder === undefined ? index?.getFiles() : index?.writeFiles({ outputPath: folder }));
  index = undefined;
  // Quicker than freeing the index, and it gives the memory back.
  await pagefind.close();
  return outcome ?? { errors: [] };
}

async function add(pages: pagefind.HTMLFile[], language: string): Promise<Outcome> {
  const opened = index
    ? { index, errors: [] }
    : await pagefind.createIndex({ forceLanguage: language, keepIndexUrl: true });
  index = opened.index;
  const replies = await Promise.all(pages.map((page) => opened.index?.addHTMLFile(page)));
  return { errors: [opened, ...replies].flatMap((reply) => reply?.errors ?? []) };
}
