import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from '../emit/files.ts';
import { FingerpostError } from '../model/diagnostic.ts';
import { encodePath, IMMUTABLE, MANIFEST_PATH, pageHref, pagePath } from '../model/paths.ts';
import type { Prepared } from './prepare.ts';

/** In the content folder: files that every build carries as they are, such as `CNAME`. */
const OWN_FOLDER = '.public';

/** Cloudflare reads no more. Each further redirect still has its page. */
const MOST_REDIRECTS = 2000;
/** What Cloudflare's free plan takes in one deploy. */
const MOST_FILES = 20_000;

/** What static hosts read, then the team's own files. Their `_headers` and `_redirects` go before ours. */
export function listHostFiles(prepared: Prepared, hasSite: boolean): Map<string, string | Uint8Array> {
  const { dir, base, compiled } = prepared;
  const folders = new Set([...compiled.files.keys()].flatMap((path) => /^_map\/\w+\//.exec(path)?.[0] ?? []));
  const headers = [
    `${base}${MANIFEST_PATH}\n  Cache-Control: no-cache`,
    ...[...[...folders].sort(), '_astro/'].map((folder) => `${base}${folder}*\n  Cache-Control: ${IMMUTABLE}`),
  ];
  // GitHub Pages drops every folder whose name starts with an underscore, unless it finds .nojekyll.
  const files = new Map<string, string | Uint8Array>([
    ['.nojekyll', ''],
    ['_headers', `${headers.join('\n')}\n`],
  ]);
  const redirects = hasSite ? listRedirects(prepared) : [];
  if (redirects.length > 0) files.set('_redirects', `${redirects.slice(0, MOST_REDIRECTS).join('\n')}\n`);

  const own = join(dir, OWN_FOLDER);
  for (const path of existsSync(own) ? listFolder(own) : []) {
    if (path.startsWith('_map/'))
      throw new FingerpostError(`${OWN_FOLDER}/${path} would take the place of the map. Move it.`);
    const bytes = readFileSync(join(own, path));
    files.set(
      path,
      /^_(headers|redirects)$/.test(path) ? `${bytes.toString().trimEnd()}\n${files.get(path) ?? ''}` : bytes,
    );
  }
  return files;
}

function listRedirects({ corpus, base }: Prepared): string[] {
  // These hosts have their own rules for case, `.html` and a closing slash, and one of ours beside them would loop.
  const bare = (path: string): string => path.toLowerCase().replace(/(\/|\/?index\.html|\.html)$/, '');
  const pages = new Set(Array.from(corpus.nodes.values(), (node) => bare(pagePath(node))));
  return corpus.redirects.paths.flatMap(({ from, to }) => {
    const target = 'url' in to ? to.url : base + pageHref(corpus.nodes.get(to.id) ?? to, to.anchor);
    if (pages.has(bare(from)) || /[*:]/.test(from) || /\s/.test(target)) return [];
    return (from.endsWith('.html') ? [''] : ['', '/']).map((end) => `${base}${encodePath(from)}${end} ${target} 301`);
  });
}

/** A warning from nine tenths of the limit on. A site has a page and a piece of the search index for each twin. */
export function warnOfManyFiles({ corpus, compiled }: Prepared, hasSite: boolean): string | undefined {
  const count =
    compiled.files.size + corpus.nodes.size * (hasSite ? 3 : 1) + (hasSite ? corpus.redirects.paths.length : 0);
  if (count < MOST_FILES * 0.9) return undefined;
  return `This build has about ${count.toLocaleString('en')} files, and Cloudflare's free plan takes ${MOST_FILES.toLocaleString('en')}. There, split it into several maps, or use a paid plan.`;
}
