import { posix } from 'node:path';
import type { ConfigFiles } from './config/files.ts';
import { asList, asRecord, asText, asTexts, type Config, merge } from './config/values.ts';
import { byConfigFile, type GeneratorReader, usualDocs } from './reader.ts';

export const mkdocs: GeneratorReader = {
  recognise: byConfigFile('mkdocs.yml', 'mkdocs.yaml'),

  plan(project) {
    const { root, configFile, files } = project;
    const config = inherit(project.config, [configFile ?? ''], files);
    const docsDir = asText(config.docs_dir);
    const docs = docsDir === undefined ? usualDocs(project, 'docs') : files.join(root, docsDir);
    const extensions = byName(config.markdown_extensions);
    const snippetFolders = asTexts(extensions['pymdownx.snippets']?.base_path);
    return {
      config,
      docs,
      named: [...snippetFolders, ...asTexts(config.watch)].map((folder) => files.join(root, folder)),
      options: { markdown_extensions: extensions, extra: asRecord(config.extra) },
    };
  },
};

function inherit({ INHERIT: given, ...own }: Config, chain: string[], files: ConfigFiles): Config {
  const file = chain.at(-1) ?? '';
  const parent = typeof given === 'string' ? files.join(posix.dirname(file), given) : undefined;
  if (parent === undefined || chain.includes(parent)) return own;
  if (!files.isFile(parent)) files.warn(file, `\`INHERIT\` names ${given}, which is not there.`, 'Correct the path.');
  return merge(inherit(asRecord(files.data(parent)), [...chain, parent], files), own);
}

/** Plugins and extensions are a list of names and one-key records, or one record. */
function byName(given: unknown): Record<string, Config> {
  const entries = asList(given).flatMap((item): [string, unknown][] =>
    typeof item === 'string' ? [[item, {}]] : Object.entries(asRecord(item)),
  );
  return Object.fromEntries(
    entries.map(([name, options]) => [name.replace(/^(markdown\.extensions\.|material\/)/, ''), asRecord(options)]),
  );
}
