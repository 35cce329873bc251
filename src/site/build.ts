import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Prepared, Progress } from '../build/prepare.ts';
import { listFolder, type Output } from '../emit/files.ts';
import { FingerpostError } from '../model/diagnostic.ts';
import { programPath } from './body/mdx-code.ts';
import { publishSite } from './bridge.ts';
import { finishSite } from './finish.ts';
import { createKeeper } from './keeping.ts';
import { openSite } from './open-site.ts';
import { pageWriter } from './page-writer.ts';
import { assertRoom, enterScratch } from './scratch.ts';
import { type Search, startSearch } from './search-files.ts';

/** Less than any build needs, in bytes, so that none that would fit is refused. */
const LEAST_ROOM = 4_000_000;
const LEAST_ROOM_A_PAGE = 4_000;

export interface BuildSiteOptions {
  health?: boolean;
  progress?: Progress;
  /** Work to do while Pagefind finishes. */
  meanwhile?(): Promise<void>;
}

/** Writes the site: pages, images and search, but not the map. One build runs at a time in a process. */
export async function buildSite(prepared: Prepared, output: Output, options: BuildSiteOptions = {}): Promise<void> {
  assertRoom(LEAST_ROOM + prepared.corpus.nodes.size * LEAST_ROOM_A_PAGE);
  const site = await openSite(prepared, { health: options.health });
  const keeper = createKeeper(site, output);
  site.watch = keeper?.watch;
  publishSite(site);
  const scratch = await enterScratch();
  let search: Search | undefined;
  try {
    search = await startSearch(site, scratch.root, output, options.progress);
    // Loading Astro takes a while, which Pagefind can use.
    const [{ build }, { pagesIntegration }] = await Promise.all([import('astro'), import('./pages-integration.ts')]);
    const outDir = join(scratch.root, 'dist');
    const integrations = [pagesIntegration(options.progress), pageWriter(site, output, keeper)];
    await build({ ...scratch.config, outDir, base: decodeURI(prepared.base), integrations, logLevel: 'silent' });
    for (const path of listFolder(outDir)) output.write(path, readFileSync(join(outDir, path)));
    finishSite(site, output);
    await options.meanwhile?.();
    await search.finish(output);
  } catch (error) {
    assertRoom(LEAST_ROOM);
    throw explained(error, prepared);
  } finally {
    publishSite(undefined);
    await search?.stop();
    scratch.remove();
  }
}

/** A fault in a page's code is its author's to mend, so it is told by the page's own name. */
function explained(error: unknown, { corpus }: Prepared): unknown {
  if (!(error instanceof Error) || error instanceof FingerpostError || 'syscall' in error) return error;
  let message = error.message;
  for (const { file } of corpus.nodes.values()) {
    if (file?.format !== 'mdx') continue;
    message = message.replaceAll(programPath(file), file.path);
    // Code that throws while it runs is named only in the stack, by the chunk that holds it.
    if (!message.includes(file.path) && error.stack?.includes(file.hash)) message = `${file.path}: ${message}`;
  }
  return new FingerpostError(`The site could not be built: ${message}`, { cause: error });
}
