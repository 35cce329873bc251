import type { GeneratorReader } from './reader.ts';

export const obsidian: GeneratorReader = {
  // A vault is often another generator's folder of pages, opened in Obsidian.
  recognise: () => undefined,
  suspect: (root, names, files) =>
    names.includes('.obsidian') ? { root, configFile: files.find(root, ['.obsidian/app.json']) } : undefined,
  plan: ({ root }) => ({ docs: root }),
};
