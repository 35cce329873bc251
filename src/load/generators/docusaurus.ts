import { CODE_EXTENSIONS } from './config/files.ts';
import { asList, asRecord, asText, type Config } from './config/values.ts';
import { byConfigFile, type GeneratorReader, usualDocs } from './reader.ts';

export const docusaurus: GeneratorReader = {
  recognise: byConfigFile(...CODE_EXTENSIONS.map((extension) => `docusaurus.config.${extension}`)),

  suspect: (root, names) =>
    names.some((name) => /^(sidebars\.([cm]?[jt]s|json)|versioned_docs)$/.test(name)) ? { root } : undefined,

  plan(project) {
    const { root, configFile, config, files } = project;
    const beside = files.join(root, '../docs');
    const isBeside = configFile === undefined && !files.isFolder(files.join(root, 'docs')) && files.isFolder(beside);
    const usual = isBeside ? beside : usualDocs(project, 'docs');
    const [docs = usual, ...more] = findPlugins(config, 'docs').map(({ path }) =>
      asText(path) === undefined ? usual : files.join(root, String(path)),
    );
    return {
      docs,
      morePages: [...more, files.join(root, 'versioned_docs'), files.join(root, 'i18n')],
      options: { markdown: asRecord(config.markdown) },
    };
  },
};

/** The options of each instance of a content plugin, the preset's first. */
function findPlugins(config: Config, kind: string): Config[] {
  const fromPresets = asList(config.presets).map((preset) => asRecord(asList(preset)[1])[kind]);
  const own = asList(config.plugins)
    .map(asList)
    .filter(([name]) => asText(name)?.endsWith(`content-${kind}`))
    .map(([, options]) => options);
  return [...fromPresets, ...own].filter((options) => options !== false).map(asRecord);
}
