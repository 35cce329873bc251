import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import mdx from '@astrojs/mdx';
import type { AstroIntegration, HookParameters } from 'astro';
import type { Progress } from '../build/prepare.ts';
import { currentSite } from './bridge.ts';
import { distantComponentsPlugin } from './distant-components.ts';
import { finishSite } from './finish.ts';
import { move } from './move.ts';
import { programsPlugin } from './programs.ts';
import { ASTRO_FOLDER } from './routes.ts';
import { indexSite, SEARCH_FOLDER, searchFailure } from './search-index.ts';

/** What a browser may be sent under `dev`, from outside the project's root: the site's code and its fonts. */
const SERVED_FOLDERS = [
  new URL('../', import.meta.url),
  ...['overpass', 'source-serif-4'].map(
    (font) => new URL('./', pathToFileURL(createRequire(import.meta.url).resolve(`@fontsource-variable/${font}`))),
  ),
];

/** Draws the site that `publishSite` was given. `build`, `dev` and a project's own Astro all go through this. */
export function pagesIntegration(progress?: Progress): AstroIntegration {
  let searchFolder = '';
  let search: Promise<{ errors: string[] }> | undefined;
  return {
    name: 'fingerpost:pages',
    hooks: {
      'astro:config:setup': async (setup) => {
        addPages(setup);
        if (setup.command !== 'build') return;
        // Pagefind's process indexes and writes while Astro bundles and draws.
        searchFolder = join(fileURLToPath(setup.config.cacheDir), SEARCH_FOLDER);
        await rm(searchFolder, { recursive: true, force: true });
        const site = currentSite();
        const total = site.corpus.nodes.size;
        let drawn = 0;
        site.onDrawn = () => ++drawn % 100 === 0 && progress?.(`Drawing ${Math.min(drawn, total)} of ${total} pages`);
        const { promise, resolve } = Promise.withResolvers<void>();
        site.rendered = promise;
        search = indexSite(site, (count) =>
          count === total ? resolve() : progress?.(`Rendering ${count} of ${total} pages`),
        )
          .finally(resolve)
          .then((index) => index.writeFiles({ outputPath: searchFolder }).finally(index.deleteIndex))
          .catch((error: Error) => ({ errors: [error.message] }));
      },
      'astro:build:start': () => progress?.('Drawing the site'),
      'astro:build:done': async ({ dir }) => {
        const out = fileURLToPath(dir);
        await finishSite(currentSite(), out);
        progress?.('Indexing the site for search');
        const { errors = [] } = (await search) ?? {};
        if (errors.length > 0) throw searchFailure(errors);
        // The site has a search box of its own, and needs none of Pagefind's.
        for (const name of await readdir(searchFolder)) {
          if (/^pagefind-(.*ui|highlight)\./.test(name)) await rm(join(searchFolder, name));
        }
        await move(searchFolder, join(out, SEARCH_FOLDER));
      },
    },
  };
}

function addPages({ config, injectRoute, updateConfig }: HookParameters<'astro:config:setup'>): void {
  const ownSource = config.srcDir.href === ASTRO_FOLDER.href;
  const has = (...names: string[]): boolean => names.some((name) => existsSync(new URL(name, config.srcDir)));
  const page = (name: string): URL => new URL(`routes/${name}.astro`, ASTRO_FOLDER);
  injectRoute({ pattern: '/[...route]', entrypoint: page('page'), prerender: true });
  if (ownSource || !has('pages/404.astro', 'pages/404.md')) {
    injectRoute({ pattern: '/404', entrypoint: page('not-found'), prerender: true });
  }
  updateConfig({
    integrations: config.integrations.some(({ name }) => name === '@astrojs/mdx') ? [] : [mdx()],
    build: { format: 'directory' },
    vite: {
      plugins: [programsPlugin(), distantComponentsPlugin()],
      resolve: { noExternal: ['fingerpost'], dedupe: ['astro'] },
      server: { fs: { allow: [...SERVED_FOLDERS, config.root].map((url) => fileURLToPath(url)) } },
    },
  });
}
