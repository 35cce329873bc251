import { globSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Parser } from 'htmlparser2';
import { markdownToHtml } from 'satteri';

/** What a visitor finds in one file of HTML. */
export interface Visit {
  /** The text of its main part, outside code. */
  prose: string;
  /** The links in its main part, outside navigation. */
  links: string[];
  anchors: Set<string>;
  twin?: string;
  redirect?: string;
}

const VERBATIM = new Set(['pre', 'code', 'kbd', 'script', 'style', 'math', 'nav']);
const INLINE = new Set(['a', 'b', 'i', 'em', 'strong', 'span', 'del', 'mark', 'sub', 'sup']);

export function readHtml(html: string): Visit {
  const visit: Visit = { prose: '', links: [], anchors: new Set() };
  const open: string[] = [];
  const isRead = (): boolean => open.includes('main') && !open.some((name) => VERBATIM.has(name));
  new Parser({
    onopentag(name, { id, href, type, content, 'http-equiv': header }) {
      if (isRead() && !INLINE.has(name)) visit.prose += name === 'code' ? '…' : '\n';
      open.push(name);
      if (id) visit.anchors.add(id);
      if (name === 'a' && href && isRead()) visit.links.push(href);
      if (name === 'link' && type === 'text/markdown') visit.twin = href;
      if (header === 'refresh') visit.redirect = content?.replace(/^.*?url=/, '');
    },
    onclosetag: () => void open.pop(),
    ontext(text) {
      if (isRead()) visit.prose += text;
    },
  }).end(html);
  return visit;
}

/** A built site, read as a static host would serve it under `base`. */
export class Output {
  readonly visits = new Map<string, Visit>();
  readonly #dir: string;
  readonly #base: string;

  constructor(dir: string, base: string) {
    this.#dir = dir;
    this.#base = base;
    for (const file of globSync('**/*.html', { cwd: dir }))
      if (this.#isFile(file)) this.visits.set(file, readHtml(readFileSync(join(dir, file), 'utf8')));
  }

  /** The file that a URL ends at, after any redirects. `from` is the file that holds the URL. */
  follow(url: string, from = '', hops = 5): string | undefined {
    const { pathname } = new URL(url, `http://site${this.#base}${from.split('/').map(encodeURIComponent).join('/')}`);
    const path = posix.relative(this.#base, decodeURIComponent(pathname));
    const file = [path, posix.join(path, 'index.html')].find((name) => this.#isFile(name));
    const redirect = file && this.visits.get(file)?.redirect;
    if (!redirect) return file;
    if (URL.canParse(redirect)) return redirect;
    return hops > 0 ? this.follow(redirect, file, hops - 1) : undefined;
  }

  /** The id of the page in a file, by its link to its twin. */
  idIn(file: string): string | undefined {
    const twin = this.visits.get(file)?.twin;
    return twin && decodeURIComponent(twin).slice(this.#base.length, -'.md'.length);
  }

  /** The text of a page's twin outside code, as a renderer of Markdown shows it. Tags that it would swallow are kept. */
  twinProse(id: string): string {
    const { html } = markdownToHtml(readFileSync(join(this.#dir, `${id}.md`), 'utf8'), {
      features: { frontmatter: false, math: true },
    });
    return readHtml(`<main>${html.replace(/<(?=\/?[A-Z][a-z]|title>)/g, '&lt;')}</main>`).prose;
  }

  #isFile(path: string): boolean {
    return !path.startsWith('..') && Boolean(statSync(join(this.#dir, path), { throwIfNoEntry: false })?.isFile());
  }
}
