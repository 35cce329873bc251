import { existsSync } from 'node:fs';
import type { Plugin } from 'vite';

/**
 * Astro takes a component whose path shares no folder with the project's root (`/srv/…` against `/tmp/…`) for one
 * inside the root, and then cannot find its scripts and styles. It does understand the same path after `/@fs`.
 */
export function distantComponentsPlugin(): Plugin {
  let astroLoad: Plugin['load'];
  return {
    name: 'fingerpost:distant-components',
    enforce: 'pre',
    configResolved({ plugins }) {
      astroLoad = plugins.find(({ name, load }) => name === 'astro:build' && load)?.load;
    },
    load: {
      order: 'pre',
      filter: { id: /^\/.*\.astro\?astro&/ },
      handler(id, options) {
        const load = typeof astroLoad === 'object' ? astroLoad.handler : astroLoad;
        return existsSync(id.slice(0, id.indexOf('?'))) ? load?.call(this, `/@fs${id}`, options) : undefined;
      },
    },
  };
}
