import { CODE_EXTENSIONS } from './config/files.ts';
import { asRecord, asText } from './config/values.ts';
import type { GeneratorReader } from './reader.ts';

const CONFIG_FILES = ['config', 'config/index'].flatMap((stem) =>
  CODE_EXTENSIONS.map((extension) => `.vitepress/${stem}.${extension}`),
);

export const vitepress: GeneratorReader = {
  recognise: (root, names, files) =>
    names.includes('.vitepress') ? { root, configFile: files.find(root, CONFIG_FILES) } : undefined,

  plan({ root, config, files }) {
    return { docs: files.join(root, asText(config.srcDir) ?? ''), options: { markdown: asRecord(config.markdown) } };
  },
};
