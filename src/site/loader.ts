import type { Loader } from 'astro/loaders';
import { publishedSite } from './bridge.ts';
import { ASTRO_FOLDER, COLLECTION } from './routes.ts';

/**
 * Fills a content collection with the map's nodes. In a project each has its HTML, so that `render(entry)` works.
 * Fingerpost's own pages take the HTML from the site: Astro would copy it to a file, bundle that and load it again.
 */
export function fingerpostLoader(): Loader {
  return {
    name: 'fingerpost',
    load: async ({ store, collection, config }) => {
      const site = publishedSite();
      store.clear();
      if (!site) return;
      const withBodies = config.srcDir.href !== ASTRO_FOLDER.href;
      site.collected = !site.dev && collection === COLLECTION;
      for (const { id, kind, title, line, parent } of site.corpus.nodes.values()) {
        const data = { kind, title, line, parent, href: site.href(id) };
        store.set({ id, data, ...(withBodies && { rendered: { html: site.body(id).html } }) });
      }
    },
  };
}
