import { asText } from './config/values.ts';
import { byConfigFile, type GeneratorReader, usualDocs } from './reader.ts';

const named = (stem: string): string[] => ['toml', 'yaml', 'yml', 'json'].map((extension) => `${stem}.${extension}`);
const IN_FOLDER = [...named('config/_default/hugo'), ...named('config/_default/config')];

export const hugo: GeneratorReader = {
  recognise(root, names, files) {
    const own = byConfigFile(...named('hugo'))(root, names, files);
    if (own || !names.includes('content')) return own;
    const configFile = files.find(root, [...IN_FOLDER, ...named('config')]);
    const isHugo = configFile?.includes('_default/') || /^\W{0,8}baseurl\b/im.test(files.text(configFile ?? '') ?? '');
    return isHugo ? { root, configFile } : undefined;
  },

  plan(project) {
    const { root, config, files } = project;
    const contentDir = asText(config.contentDir);
    return { docs: contentDir === undefined ? usualDocs(project, 'content') : files.join(root, contentDir) };
  },
};
