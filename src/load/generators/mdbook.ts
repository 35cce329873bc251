import { asRecord, asText, asTexts, dig } from './config/values.ts';
import { byConfigFile, type GeneratorReader, usualDocs } from './reader.ts';

export const mdbook: GeneratorReader = {
  recognise: byConfigFile('book.toml'),

  plan(project) {
    const { root, config, files } = project;
    const src = asText(dig(config, 'book', 'src'));
    const html = asRecord(dig(config, 'output', 'html'));
    return {
      docs: src === undefined ? usualDocs(project, 'src') : files.join(root, src),
      named: asTexts(dig(config, 'build', 'extra-watch-dirs')).map((folder) => files.join(root, folder)),
      options: { hidelines: asRecord(dig(html, 'code', 'hidelines')) },
    };
  },
};
