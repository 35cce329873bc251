import { posix } from 'node:path';
import type { PageFacts } from '../../model/generator.ts';
import { stemOf } from '../../model/id.ts';
import { asList, asRecord, asText, asTexts, type Config, dig, isRecord, merge } from './config/values.ts';
import { byConfigFile, endRoute, type GeneratorReader, joinUrl, type Project, usualDocs } from './reader.ts';

const named = (stem: string): string[] => ['toml', 'yaml', 'yml', 'json'].map((extension) => `${stem}.${extension}`);
const IN_FOLDER = [...named('config/_default/hugo'), ...named('config/_default/config')];

/** A page's place in its language's content: `blog/first` or `blog/_index`. */
interface Spot {
  folder: string;
  stem: string;
  language: string;
}

export const hugo: GeneratorReader = {
  recognise(root, names, files) {
    const own = byConfigFile(...named('hugo'))(root, names, files);
    if (own || !names.includes('content')) return own;
    const configFile = files.find(root, [...IN_FOLDER, ...named('config')]);
    const isHugo = configFile?.includes('_default/') || /^\W{0,8}baseurl\b/im.test(files.text(configFile ?? '') ?? '');
    return isHugo ? { root, configFile } : undefined;
  },

  plan(project) {
    const { root, files } = project;
    const written = gather(project);
    const config = lowerKeys(written);
    const main = asText(config.defaultcontentlanguage)?.toLowerCase() ?? 'en';
    const languages = asRecord(config.languages);
    const mounted = asList(dig(config, 'module', 'mounts'))
      .map((mount) => lowerKeys(asRecord(mount)))
      .filter(({ target }) => target === 'content');
    const folders = [
      ...Object.entries(languages).map(([language, own]) => [dig(own, 'contentdir'), language]),
      ...mounted.map(({ source, lang = main }) => [source, lang]),
      [config.contentdir ?? files.from(root, usualDocs(project, 'content')), main],
    ].flatMap(([path, language]) =>
      typeof path === 'string' ? { folder: files.join(root, path), language: String(language) } : [],
    );
    const find = (path: string): Spot | undefined => {
      const home = folders.find(({ folder }) => files.holds(folder, path));
      if (!home) return undefined;
      const stem = stemOf(files.from(home.folder, path));
      const suffix = posix.extname(stem).slice(1).toLowerCase();
      return Object.hasOwn(languages, suffix)
        ? { ...home, stem: stem.slice(0, -suffix.length - 1), language: suffix }
        : { ...home, stem };
    };
    const prefixFor = ({ language }: Spot): string =>
      language !== main || config.defaultcontentlanguageinsubdir ? language : '';
    const ignored = asTexts(config.ignorefiles).flatMap(compile);
    const own = { ...config, ...asRecord(languages[main]) };
    return {
      config: written,
      about: {
        title: own.title,
        description: dig(own, 'params', 'description') ?? dig(config, 'params', 'description'),
        lang: own.locale ?? own.languagecode ?? config.defaultcontentlanguage,
        url: config.baseurl,
        repository: [dig(config, 'params', 'github_repo'), dig(config, 'params', 'bookrepo')],
      },
      docs: folders.find(({ language }) => language === main)?.folder ?? root,
      morePages: folders.map(({ folder }) => folder),
      statics: asTexts(config.staticdir ?? 'static').map((folder) => files.join(root, folder)),
      classify(path) {
        if (ignored.some((expression) => expression.test(`/${files.from(root, path)}`))) return 'excluded';
        const spot = /\.md$/.test(path) ? find(path) : undefined;
        if (!spot) return undefined;
        if (
          /^\s{0,8}(headless\W+true|render\W+(never|false))\b/m.test(
            files.text(path)?.split(/\n(?:---|\+\+\+)/, 1)[0] ?? '',
          )
        )
          return 'partial';
        // The other Markdown files of a leaf bundle are its resources.
        const isResource =
          spot.stem.includes('/') &&
          !/\/_?index$/.test(spot.stem) &&
          files.isFile(files.join(posix.dirname(path), 'index.md'));
        return isResource ? 'unlisted' : undefined;
      },
      locate(page) {
        const spot = find(page.path);
        if (!spot) return undefined;
        const given = asText(page.keys.url);
        const route = given ? expand(given, spot, page) : urlise(findRoute(spot, page, config), config);
        const isUgly = !given && config.uglyurls === true && !page.isBare && !spot.stem.endsWith('_index');
        const url = joinUrl(given?.startsWith('/') ? '' : prefixFor(spot), route);
        return /\.html?$/.test(url) ? url : endRoute(isUgly ? url.replace(/\/$/, '') : url, isUgly ? '.html' : '/');
      },
      alsoAt({ path, keys }, url) {
        const spot = find(path);
        const prefix = spot ? prefixFor(spot) : '';
        return asTexts(keys.aliases).map((alias) =>
          alias.startsWith('/')
            ? joinUrl(`${alias}/`.startsWith(`/${prefix}/`) ? '' : prefix, alias)
            : posix.join('/', url, '..', alias),
        );
      },
      redirects: config.defaultcontentlanguageinsubdir
        ? [{ from: ':rest*', to: `${main}/:rest*`, isPattern: true }]
        : [],
      seek(from, link) {
        const spot = find(from);
        if (!spot) return [];
        const places = [
          ...(link.startsWith('/') ? [] : [posix.dirname(from)]),
          ...(link.startsWith('.') ? [] : [spot.folder]),
        ];
        const paths = places.map((folder) => files.join(folder, link));
        const inLanguage = (path: string): string[] =>
          ['', '/_index', '/index'].map((own) => `${stemOf(path)}${own}.${spot.language}.md`);
        return [...paths.flatMap((path) => [...inLanguage(path), path]), files.join(root, 'assets', link)];
      },
      linksByName: true,
    };
  },
};

/** The config file, with the files of `config/_default/`, each of which is one key. */
function gather({ root, config, files }: Project): Config {
  const folder = files.join(root, 'config/_default');
  return files.list(folder).reduce((whole, name) => {
    const [key = '', ...rest] = name.split('.');
    if (!/\.(toml|ya?ml|json)$/.test(name) || (rest.length > 1 && key !== 'languages')) return whole;
    const data = asRecord(files.data(files.join(folder, name)));
    const part = rest.length > 1 ? { [rest[0] as string]: data } : data;
    return merge(key === 'hugo' || key === 'config' || key in part ? part : { [key]: part }, whole);
  }, config);
}

/** Hugo reads its keys in any case. */
function lowerKeys(config: Config): Config {
  return Object.fromEntries(
    Object.entries(config).map(([key, value]) => [key.toLowerCase(), isRecord(value) ? lowerKeys(value) : value]),
  );
}

function compile(source: string): RegExp[] {
  try {
    return [new RegExp(source)];
  } catch {
    return [];
  }
}

function findRoute(spot: Spot, page: PageFacts, config: Config): string {
  const steps = spot.stem.split('/');
  const isSection = page.isBare || steps.at(-1) === '_index' || spot.stem === 'index';
  const permalinks = asRecord(dig(config, 'languages', spot.language, 'permalinks') ?? config.permalinks);
  const section = steps.length > 1 ? (steps[0] as string).toLowerCase() : '/';
  const pattern = asText(
    dig(permalinks, isSection ? 'section' : 'page', section) ?? (isSection ? undefined : permalinks[section]),
  );
  if (pattern) return expand(pattern, spot, page);
  if (/^_?index$/.test(steps.at(-1) ?? '')) steps.pop();
  const slug = isSection ? undefined : asText(page.keys.slug);
  return (slug ? [...steps.slice(0, -1), slug] : steps).join('/');
}

/** Fills in the tokens of a permalink. */
function expand(pattern: string, { stem }: Spot, { keys, title = '', isBare }: PageFacts): string {
  const steps = stem.replace(/(^|\/)_?index$/, '').split('/');
  const name = steps.at(-1) ?? '';
  const sections = isBare || stem.endsWith('_index') ? steps : steps.slice(0, -1);
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)/.exec(String(keys.date ?? name)) ?? [];
  const [slug, heading] = [asText(keys.slug), urlise(title || name, {})];
  const values: Record<string, string | undefined> = {
    year,
    month,
    day,
    section: sections[0],
    title: heading,
    slug: slug ?? heading,
    filename: name,
    contentbasename: name,
    slugorfilename: slug ?? name,
    slugorcontentbasename: slug ?? name,
  };
  return pattern.replace(
    /:([a-z]+)(?:\[(\w*)(:?)(\w*)\])?/g,
    (token, key: string, start = '', range = ':', end = '') => {
      if (key !== 'sections') return Object.hasOwn(values, key) ? (values[key] ?? '') : token;
      const at = (place: string): number => (place === 'last' ? sections.length - 1 : Number(place));
      return sections.slice(at(start), range ? (end ? at(end) : undefined) : at(start) + 1).join('/');
    },
  );
}

function urlise(text: string, config: Config): string {
  const url = text
    .trim()
    .replace(/[^\p{L}\p{N}\p{M}\s./_+~@#-]/gu, '')
    .replace(/[\s-]+/g, (gap) => (/\s/.test(gap) ? '-' : gap));
  return config.disablepathtolower ? url : url.toLowerCase();
}
