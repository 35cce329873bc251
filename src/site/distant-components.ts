import { existsSync } from 'node:fs';
import type { Plugin } from 'vite';

/**
 * Astro takes a component whose path shares no folder with the project's root (`/srv/…` against `/tmp/…`) for one
 * inside the root, and then cannot find its scripts and styles. It does understand Vite's `/@fs` before that path.
 */
export function distantComponentsPlugin(): Plugin {
  return {
    name: 'fingerpost:distant-components',
    enforce: 'pre',
    resolveId: {
      order: 'pre',
      handler(id, importer, options) {
        if (/^\/.*\.astro\?astro&/.test(id)) return existsSync(id.replace(/\?.*/, '')) ? `/@fs${id}` : undefined;
        return importer?.startsWith('/@fs/') ? this.resolve(id, importer.slice('/@fs'.length), options) : undefined;
      },
    },
  };
}
