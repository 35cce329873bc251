import type { Loader } from 'astro/loaders';
import { publishedSite } from './bridge.ts';
import { COLLECTION } from './routes.ts';

/**
 * Fills a content collection with the map's nodes. In a build each entry holds its HTML, so `render(entry)` works.
 * Under `dev` it does not: a page is rendered when it is asked for, so that an edit costs one page.
 */
export function fingerpostLoader(): Loader {
  return {
    name: 'fingerpost',
    load: async ({ store, collection }) => {
      const site = publishedSite();
      store.clear();
      if (!site) return;
      site.collected = !site.dev && collection === COLLECTION;
      for (const { id, kind, title, line, parent } of site.corpus.nodes.values()) {
        const data = { kind, title, line, parent, href: site.href(id) };
        store.set({ id, data, ...(!site.dev && { rendered: { html: site.body(id).html } }) });
      }
    },
  };
}
