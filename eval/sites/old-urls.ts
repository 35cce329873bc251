import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { slug } from 'github-slugger';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';

/**
 * A URL that a site had under its own generator, from its root. It led to the page in `file`, or to the URL `to`.
 * These are worked out from each generator's default scheme, with no code of the product.
 */
export type OldUrl = { url: string; file: string; to?: undefined } | { url: string; to: string };

type Data = Record<string, unknown>;

const read = (dir: string, file: string): string => readFileSync(join(dir, file), 'utf8');
const stem = (path: string): string => path.replace(/\.mdx?$/, '');
const unindexed = (path: string, names = 'index'): string => path.replace(new RegExp(`(^|/)(${names})$`), '$1');
const dig = (data: unknown, ...keys: string[]): unknown => keys.reduce((value, key) => (value as Data)?.[key], data);

/** The pages under a folder, each at the URL that `address` gives it, if any. */
function pages(dir: string, folder: string, address: (path: string, meta: Data) => string | undefined): OldUrl[] {
  return globSync('**/*.{md,mdx}', { cwd: join(dir, folder) }).flatMap((path) => {
    const file = join(folder, path);
    const meta: Data = parseYaml(/^---\n(.*?)\n---/s.exec(read(dir, file))?.[1] ?? '', { logLevel: 'silent' }) ?? {};
    const url = meta.draft === true ? undefined : address(stem(path), meta);
    return url === undefined ? [] : { url, file };
  });
}

function mkdocs(dir: string): OldUrl[] {
  const { plugins = [] } = parseYaml(read(dir, 'mkdocs.yml'), { logLevel: 'silent' }) as { plugins?: unknown[] };
  const address = (path: string): string => unindexed(stem(path), 'index|README');
  const moved = plugins.flatMap((plugin) => Object.entries(dig(plugin, 'redirects', 'redirect_maps') ?? {}));
  const post = (path: string, { date, slug: own, title }: Data): string => {
    const heading = title ?? /^# (.*)/m.exec(read(dir, `docs/${path}.md`))?.[1];
    const words = `${heading}`.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, '');
    return `blog/${`${dig(date, 'created') ?? date}`.slice(0, 10).replaceAll('-', '/')}/${own ?? words.replaceAll(' ', '-')}`;
  };
  const isPost = (path: string): boolean => plugins.includes('blog') && path.startsWith('blog/posts/');
  return [
    ...pages(dir, 'docs', (path, meta) => (isPost(path) ? post(path, meta) : address(path))),
    ...moved.map(([from, to]) => ({ url: address(from), to: address(`${to}`.replace(/#.*/, '')) })),
  ];
}

function docusaurus(dir: string): OldUrl[] {
  const [list] = globSync('{,*/}versions.json', { cwd: dir });
  const versions: string[] = list ? JSON.parse(read(dir, list)) : [];
  const under = (folder: string, prefix: string): OldUrl[] =>
    pages(dir, folder, (path, { id, slug: own }) => {
      if (/(^|\/)_/.test(path)) return undefined;
      const plain = path.replace(/(^|\/)\d+[-_.]+/g, '$1');
      const name = own ?? id;
      if (`${name}`.startsWith('/')) return `${prefix}${name}`;
      return `${prefix}/${name ? plain.replace(/[^/]*$/, `${name}`) : unindexed(plain, 'index|README')}`;
    });
  return [
    ...under('docs', versions.length > 0 ? 'docs/next' : 'docs'),
    ...versions.flatMap((version, age) =>
      under(join(list ?? '', `../versioned_docs/version-${version}`), age > 0 ? `docs/${version}` : 'docs'),
    ),
  ];
}

function mintlify(dir: string): OldUrl[] {
  const listed = dig(JSON.parse(read(dir, 'docs.json')), 'redirects') ?? [];
  const file = dig(listed, '$ref');
  const redirects: { source: string; destination: string }[] = file ? JSON.parse(read(dir, `${file}`)) : listed;
  const isPage = (path: string, meta: Data): boolean =>
    !/(^|\/)(snippets\/|(README|CONTRIBUTING|LICENSE)$)/.test(path) && !meta.url;
  const urls = pages(dir, '', (path, meta) => (isPage(path, meta) ? unindexed(path) : undefined));
  // A wildcard stands for one old URL for each page that it could lead to.
  const expand = ({ source, destination }: (typeof redirects)[number]): OldUrl[] => {
    const [from = '', to = ''] = [source, destination].map((url) => url.replace(/^\/|:\w+\*?$|\*$/g, ''));
    if (!/\/:|\*/.test(source) || !/\/:|\*/.test(destination)) return [{ url: from, to: unindexed(to) }];
    return urls
      .filter(({ url }) => url.startsWith(to))
      .map(({ url }) => ({ url: from + url.slice(to.length), to: url }));
  };
  const taken = new Set(urls.map(({ url }) => url));
  return [...urls, ...redirects.flatMap(expand).filter(({ url }) => !taken.has(url))];
}

function mdbook(dir: string): OldUrl[] {
  const summary = read(dir, 'src/SUMMARY.md');
  const moved = Object.entries(dig(parseToml(read(dir, 'book.toml')), 'output', 'html', 'redirect') ?? {});
  return [
    ...pages(dir, 'src', (path) =>
      summary.includes(`${path}.md)`) ? `${path.replace(/(^|\/)README$/, '$1index')}.html` : undefined,
    ),
    ...moved.map(([from, to]) => ({ url: from.slice(1), to: join(from, '..', `${to}`).slice(1) })),
  ];
}

export const OLD_URLS: Record<string, (dir: string) => OldUrl[]> = {
  mkdocs,
  docusaurus,
  mintlify,
  mdbook,
  vitepress: (dir) => pages(dir, existsSync(join(dir, 'docs')) ? 'docs' : '', (path) => `${path}.html`),
  starlight: (dir) =>
    pages(dir, '', (path, { slug: own }) =>
      path === '404' ? undefined : `${own ?? unindexed(path).replace(/[^/]+/g, (part) => slug(part))}`,
    ),
};

/** Whether a generator's own files are there to be recognised. */
export function hasConfig(dir: string): boolean {
  const names = ['mkdocs.yml', 'docs.json', 'book.toml', '.vitepress', 'website', 'sidebars.json'];
  return names.some((name) => existsSync(join(dir, name)));
}
