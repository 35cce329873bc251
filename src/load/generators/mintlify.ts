import type { ConfigFiles } from './config/files.ts';
import { asRecord, asTexts, isRecord } from './config/values.ts';
import { byConfigFile, type GeneratorReader } from './reader.ts';

const findConfig = byConfigFile('docs.json', 'mint.json');

export const mintlify: GeneratorReader = {
  recognise(root, names, files) {
    const place = findConfig(root, names, files);
    // Other tools write a docs.json too.
    return place && /"navigation"\s*:|mintlify\.com/.test(files.text(place.configFile ?? '') ?? '') ? place : undefined;
  },

  plan({ root, config, files }) {
    const named = findNamedSpecs(config).map((path) => files.join(root, path));
    const openapi = [...new Set([...named.filter((path) => files.isFile(path)), ...findSpecs(root, files)])];
    return { docs: root, options: { variables: asRecord(config.variables), openapi } };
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
