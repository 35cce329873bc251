import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';
import { publishedSite } from './bridge.ts';
import { ASTRO_FOLDER } from './routes.ts';

/** Puts the components that the settings name in the place of the site's. Each can still import the one that it replaces. */
export function ownComponentsPlugin(): Plugin {
  const folder = normalizePath(fileURLToPath(ASTRO_FOLDER));
  return {
    name: 'fingerpost:own-components',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^(\.\.|fingerpost)\/components\/\w+\.astro$/ },
      handler(id, importer) {
        if (id.startsWith('fingerpost/')) return folder + id.slice('fingerpost/'.length);
        const site = publishedSite();
        const path = site?.brand.components.get(id.replace(/^.*\/|\.astro$/g, ''));
        return site && path && importer?.includes(folder) ? normalizePath(join(site.dir, path)) : undefined;
      },
    },
  };
}
