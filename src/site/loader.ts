import type { Loader } from 'astro/loaders';
import { publishedSite } from './bridge.ts';
import { ASTRO_FOLDER, COLLECTION } from './routes.ts';

/**
 * Fills a content collection with the map's nodes, each with its HTML, so that `render(entry)` works. Only
 * `fingerpost dev` leaves the HTML out: its pages are rendered when asked for, so that an edit costs one page.
 */
export function fingerpostLoader(): Loader {
  return {
    name: 'fingerpost',
    load: async ({ store, collection, config }) => {
      const site = publishedSite();
      store.clear();
      if (!site) return;
      // Rendering them here, all at once, would leave Pagefind's process idle meanwhile.
      await site.rendered;
      const withBodies = !site.dev || config.srcDir.href !== ASTRO_FOLDER.href;
      site.collected = !site.dev && collection === COLLECTION;
      for (const { id, kind, title, line, parent } of site.corpus.nodes.values()) {
        const data = { kind, title, line, parent, href: site.href(id) };
        store.set({ id, data, ...(withBodies && { rendered: { html: site.body(id).html } }) });
      }
    },
  };
}
