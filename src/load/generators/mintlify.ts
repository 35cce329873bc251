import { micromark } from 'micromark';
import type { ConfigFiles } from './config/files.ts';
import { asList, asRecord, asText, asTexts, dig, isRecord } from './config/values.ts';
import { byConfigFile, type GeneratorReader, matchIgnored, routeBelow } from './reader.ts';
import { readRedirect } from './redirect-lists.ts';

const findConfig = byConfigFile('docs.json', 'mint.json');

export const mintlify: GeneratorReader = {
  recognise(root, names, files) {
    const place = findConfig(root, names, files);
    // Other tools write a docs.json too.
    return place && /"navigation"\s*:|mintlify\.com/.test(files.text(place.configFile ?? '') ?? '') ? place : undefined;
  },

  plan({ root, configFile, config, files }) {
    const named = findNamedSpecs(config).map((path) => files.join(root, path));
    const openapi = [...new Set([...named.filter((path) => files.isFile(path)), ...findSpecs(root, files)])];
    const isIgnored = matchIgnored(files.text(files.join(root, '.mintignore')) ?? '');
    const [github] = asTexts(dig(config, 'footer', 'socials', 'github'));
    const banner = asText(dig(config, 'banner', 'content'));
    return {
      about: {
        title: config.name,
        description: config.description,
        repository: [github],
        links: [...asList(dig(config, 'navbar', 'links')), dig(config, 'navbar', 'primary')],
        announcement: banner && micromark(banner),
        accent: dig(config, 'colors', 'primary'),
      },
      docs: root,
      statics: [root],
      options: { variables: asRecord(config.variables), openapi, server: dig(config, 'api', 'mdx', 'server') },
      classify(path) {
        const inner = files.below(root, path) ?? '';
        if (isIgnored(inner)) return 'excluded';
        if (/(^|\/)_?snippets\//.test(inner)) return 'partial';
        return /(^|\/)(README|LICENSE|CHANGELOG|CONTRIBUTING|AGENTS|CLAUDE)\.md$/.test(inner) ? 'unlisted' : undefined;
      },
      locate: (page) => routeBelow(root, page, files)?.replace(/\/$/, ''),
      redirects: asList(config.redirects).flatMap((one) =>
        readRedirect(dig(one, 'source'), dig(one, 'destination'), configFile),
      ),
    };
  },
};

function findNamedSpecs(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(findNamedSpecs);
  return Object.entries(asRecord(value)).flatMap(([key, item]) =>
    key === 'openapi' ? asTexts(isRecord(item) ? item.source : item) : findNamedSpecs(item),
  );
}

/** Mintlify finds a spec anywhere in the project. Those nearest the root come first. */
function findSpecs(root: string, files: ConfigFiles): string[] {
  const [folders, specs] = [[root], [] as string[]];
  for (const folder of folders) {
    for (const name of files.list(folder)) {
      if (/^\.|^node_modules$|\.(mdx?|png|jpe?g|svg|webp|gif)$/.test(name)) continue;
      const path = files.join(folder, name);
      if (files.isOwnFolder(path)) folders.push(path);
      else if (/\.(json|ya?ml)$/.test(name) && /\b(openapi|swagger)["']?: *["']?\d/.test(files.text(path) ?? ''))
        specs.push(path);
    }
  }
  return specs;
}
