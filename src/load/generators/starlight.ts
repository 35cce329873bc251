import { CODE_EXTENSIONS } from './config/files.ts';
import { asList, asRecord, asText } from './config/values.ts';
import { byConfigFile, type GeneratorReader, usualDocs } from './reader.ts';

const findAstro = byConfigFile(...CODE_EXTENSIONS.map((extension) => `astro.config.${extension}`));

export const starlight: GeneratorReader = {
  recognise(root, names, files) {
    const place = findAstro(root, names, files);
    return place && files.text(place.configFile ?? '')?.includes('@astrojs/starlight') ? place : undefined;
  },

  suspect: (root, names, files) =>
    names.includes('src') && files.isFolder(files.join(root, 'src/content/docs')) ? { root } : undefined,

  plan(project) {
    const { root, files } = project;
    const { integrations, ...astro } = project.config;
    const options = asRecord(
      asList(integrations)
        .map((one) => asRecord(one).starlight)
        .find(Boolean),
    );
    const usual = files.join(root, asText(astro.srcDir) ?? 'src', 'content/docs');
    return { config: { ...options, astro }, docs: files.isFolder(usual) ? usual : usualDocs(project, 'docs') };
  },
};
