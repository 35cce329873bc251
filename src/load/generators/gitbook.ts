import { asText } from './config/values.ts';
import { byConfigFile, type GeneratorReader } from './reader.ts';

export const gitbook: GeneratorReader = {
  recognise: byConfigFile('.gitbook.yaml', '.gitbook.yml'),

  suspect(root, names, files) {
    if (!names.includes('SUMMARY.md')) return undefined;
    const isContents = /^[*-] \[[^\]\n]+\]\(README\.md\)/m.test(files.text(files.join(root, 'SUMMARY.md')) ?? '');
    const isBook = isContents || names.includes('.gitbook') || names.includes('book.json');
    return isBook ? { root, configFile: files.find(root, ['book.json']) } : undefined;
  },

  plan({ root, config, files }) {
    return { docs: files.join(root, asText(config.root) ?? '') };
  },
};
