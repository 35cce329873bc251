import { relative, resolve, sep } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { HookParameters } from 'astro';
import { isIgnoredName } from '../../load/files.ts';
import type { WalkRecord } from '../../query/walk/record.ts';
import { publishedSite, publishSite } from '../bridge.ts';
import type { ContentLoader, Loaded } from '../load-content.ts';
import { PROGRAMS_MODULE } from '../programs.ts';
import { COLLECTION } from '../routes.ts';
import { devMiddleware } from './middleware.ts';
import { previewEdit } from './preview.ts';

/** An editor's save, or a `git checkout`, is several events. They are gathered into one reload. */
const SETTLE_MS = 40;
/** Above this many nodes an edit is previewed, and the whole folder is loaded once its author pauses. */
const LARGE = 300;
const QUIET_MS = 5000;

/** Follows edits, new files and deletions, and serves what a build would write beside the pages. */
export function serveContent(
  { server, logger, refreshContent }: HookParameters<'astro:server:setup'>,
  content: ContentLoader,
  walks: () => WalkRecord[] = () => [],
): void {
  const changed = new Set<string>();
  let work: Promise<void> = Promise.resolve();
  let failure: string | undefined;
  /** Set while a preview stands in for a load. */
  let postponed: NodeJS.Timeout | undefined;

  const queue = (job: () => Promise<void>): void => {
    work = work.then(job).catch((error: Error) => {
      failure = error.message;
      logger.error(failure);
      reloadBrowsers();
    });
  };
  const reloadBrowsers = (): void => server.environments.client.hot.send({ type: 'full-reload' });

  /** The configs and included files, which may lie in a dot folder or outside the content folder. */
  let distant = new Set<string>();
  const watchDistantFiles = (): void => {
    const { nodes, sources } = publishedSite()?.corpus ?? {};
    const included = [...(nodes?.values() ?? [])].flatMap(({ file }) => file?.includes ?? []);
    const paths = [...(sources?.generator?.project?.configFiles ?? []), ...included];
    distant = new Set(paths.map((path) => resolve(content.dir, path)));
    server.watcher.add([...distant]);
  };
  const load = async (): Promise<void> => {
    clearTimeout(postponed);
    postponed = undefined;
    const before = content.last?.report;
    const { site, report } = await content.load();
    failure = undefined;
    watchDistantFiles();
    if (report && report !== before) logger[site ? 'warn' : 'error'](report);
    await refreshContent?.({ loaders: [COLLECTION] });
    for (const environment of Object.values(server.environments)) {
      const programs = environment.moduleGraph.getModuleById(PROGRAMS_MODULE);
      if (programs) environment.moduleGraph.invalidateModule(programs);
      // Astro keeps the list of a route's paths until it hears this.
      if (environment.name !== 'client') environment.hot.send('astro:content-changed', {});
    }
    reloadBrowsers();
  };
  const catchUp = (): void => queue(async () => (postponed ? load() : undefined));

  const follow = async (): Promise<void> => {
    await pause(SETTLE_MS);
    const [path = '', ...others] = changed;
    changed.clear();
    const site = !failure && content.last?.site && others.length === 0 ? publishedSite() : undefined;
    const preview = site && site.corpus.nodes.size > LARGE && (await previewEdit(site, path));
    if (!preview) return load();
    publishSite(preview);
    reloadBrowsers();
    clearTimeout(postponed);
    postponed = setTimeout(catchUp, QUIET_MS).unref();
  };

  server.watcher.add(content.dir);
  watchDistantFiles();
  server.watcher.on('all', (_, path) => {
    const parts = relative(content.dir, path).split(sep);
    const isContent = !parts.some(isIgnoredName) && !content.skip.some((folder) => path.startsWith(folder + sep));
    if (!isContent && !distant.has(path)) return;
    if (changed.size === 0) queue(follow);
    changed.add(parts.join('/'));
  });

  const state = async (exact: boolean): Promise<Loaded> => {
    await work;
    if (exact) catchUp();
    await work;
    return failure ? { report: failure } : (content.last ?? { report: '' });
  };
  const handle = devMiddleware({ walks, state });
  server.middlewares.use((request, response, next) => void handle(request, response, next).catch(next));
}
