import { relative, sep } from 'node:path';
import type { HookParameters } from 'astro';
import type { WalkRecord } from '../../query/walk/record.ts';
import type { ContentLoader } from '../load-content.ts';
import { PROGRAMS_MODULE } from '../programs.ts';
import { COLLECTION } from '../routes.ts';
import { devMiddleware } from './middleware.ts';

/** An editor's save, or a `git checkout`, is several events. They are gathered into one reload. */
const SETTLE_MS = 40;

/** Follows edits, new files and deletions, and serves what a build would write beside the pages. */
export function serveContent(
  { server, logger, refreshContent }: HookParameters<'astro:server:setup'>,
  content: ContentLoader,
  walks: () => WalkRecord[] = () => [],
): void {
  let reloading: Promise<void> = Promise.resolve();
  let waiting = false;
  let failure: string | undefined;

  const reload = async (): Promise<void> => {
    await new Promise((resume) => setTimeout(resume, SETTLE_MS));
    waiting = false;
    const before = content.last?.report;
    try {
      const { site, report } = await content.load();
      failure = undefined;
      if (report && report !== before) logger[site ? 'warn' : 'error'](report);
      await refreshContent?.({ loaders: [COLLECTION] });
    } catch (error) {
      failure = (error as Error).message;
      logger.error(failure);
    }
    for (const environment of Object.values(server.environments)) {
      const programs = environment.moduleGraph.getModuleById(PROGRAMS_MODULE);
      if (programs) environment.moduleGraph.invalidateModule(programs);
      // Astro keeps the list of a route's paths until it hears this.
      if (environment.name !== 'client') environment.hot.send('astro:content-changed', {});
    }
    server.environments.client.hot.send({ type: 'full-reload' });
  };

  server.watcher.add(content.dir);
  server.watcher.on('all', (_, path) => {
    const ignored = relative(content.dir, path)
      .split(sep)
      .some((part) => part.startsWith('.') || part === 'node_modules');
    if (waiting || ignored || content.skip.some((folder) => path.startsWith(folder + sep))) return;
    waiting = true;
    reloading = reloading.then(reload);
  });

  const handle = devMiddleware({
    walks,
    state: async () => {
      await reloading;
      return failure ? { report: failure } : (content.last ?? { report: '' });
    },
  });
  server.middlewares.use((request, response, next) => void handle(request, response, next).catch(next));
}
