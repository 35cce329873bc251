import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Progress } from '../build/prepare.ts';
import { move } from './move.ts';
import { indexSite } from './search-index.ts';
import { SEARCH_FOLDER, searchFolder } from './search-parts.ts';
import type { Site } from './site.ts';

/** The site has a search box of its own, and needs none of Pagefind's. */
const INTERFACE = /^pagefind-(.*ui|highlight)\./;
/** The first part's engine searches them all. */
const ENGINE = /\.(js|css)$|^wasm\./;

export interface Search {
  /** Waits for Pagefind, and moves its files into the site. */
  moveTo(out: string): Promise<void>;
  stop(): Promise<void>;
}

/** Renders every body and returns, while Pagefind's process goes on to index them and to write under `scratch`. */
export async function startSearch(site: Site, scratch: string, progress?: Progress): Promise<Search> {
  await rm(join(scratch, SEARCH_FOLDER), { recursive: true, force: true });
  const { finished, stop } = await indexSite(site, scratch, (count) =>
    progress?.(`Rendering ${count} of ${site.corpus.nodes.size} pages`),
  );
  return {
    stop,
    moveTo: async (out) => {
      progress?.('Indexing the site for search');
      await finished();
      for (let part = 0; part < site.searchParts; part++) {
        const folder = join(scratch, searchFolder(part));
        for (const name of await readdir(folder)) {
          if ((part === 0 ? INTERFACE : ENGINE).test(name)) await rm(join(folder, name));
        }
      }
      await move(join(scratch, SEARCH_FOLDER), join(out, SEARCH_FOLDER));
    },
  };
}
