import type { Addition, Hidden } from './constructs.ts';

/** A generator's config, whose navigation and redirects name every hidden page. `shown` are the paths of visible ones. */
export const SITES: Record<string, (hidden: Hidden[], shown: string[]) => Addition> = {
  mkdocs: (hidden, shown) => ({
    files: {
      'mkdocs.yml': JSON.stringify({
        docs_dir: '.',
        markdown_extensions: ['pymdownx.snippets'],
        nav: hidden.flatMap(({ title, heading, path }) => [
          { [heading]: [{ [title]: path }] },
          { [title]: [path, ...shown] },
        ]),
        plugins: [
          { redirects: { redirect_maps: Object.fromEntries(hidden.map(({ title, path }) => [`${title}.md`, path])) } },
        ],
      }),
    },
  }),
  mintlify: (hidden, shown) => ({
    files: {
      'docs.json': JSON.stringify({
        navigation: { groups: hidden.map(({ title, id }) => ({ group: title, pages: [id, ...shown] })) },
        redirects: hidden.flatMap(({ id, title }) => [
          { source: `/${title}`, destination: `/${id}` },
          { source: `/${title}/:rest*`, destination: `/${id}` },
          { source: `/${id}`, destination: '/' },
        ]),
      }),
    },
  }),
  mdbook: (hidden, shown) => ({
    files: {
      'book.toml': `[book]\nsrc = "."\n[output.html.redirect]\n${hidden.map(({ id, title }) => `"/${title}.html" = "/${id}.html"`).join('\n')}`,
      'SUMMARY.md': hidden
        .map(({ title, path }) => `- [${title}](${path})\n${shown.map((one) => `  - [Open](${one})\n`).join('')}`)
        .join(''),
    },
  }),
  obsidian: () => ({ files: { '.obsidian/app.json': '{}' } }),
};
