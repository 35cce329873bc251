import { asText, dig } from './config/values.ts';
import { type GeneratorReader, joinUrl, routeBelow } from './reader.ts';

export const obsidian: GeneratorReader = {
  // A vault is often another generator's folder of pages, opened in Obsidian.
  recognise: () => undefined,
  suspect: (root, names, files) =>
    names.includes('.obsidian') ? { root, configFile: files.find(root, ['.obsidian/app.json']) } : undefined,

  plan({ root, files }) {
    const templates = asText(dig(files.data(files.join(root, '.obsidian/templates.json')), 'folder'));
    return {
      docs: root,
      classify(path) {
        if (templates && files.holds(files.join(root, templates), path)) return 'partial';
        const head = path.endsWith('.md') ? (files.text(path)?.split('\n---', 1)[0] ?? '') : '';
        return head.startsWith('---') && /^publish: *["']?false/m.test(head) ? 'excluded' : undefined;
      },
      locate: (page) =>
        asText(page.keys.permalink) ? joinUrl(String(page.keys.permalink)) : routeBelow(root, page, files),
      // Obsidian Publish writes a space as a plus.
      alsoAt: (page) => [routeBelow(root, page, files)?.replaceAll(' ', '+') ?? ''],
      seek: (_, link) => (link.startsWith('.') ? [] : [files.join(root, link)].filter(() => link.includes('/'))),
      linksByName: true,
    };
  },
};
