import { slug } from 'github-slugger';
import { stringify } from 'yaml';
import type { Progress } from '../../build/prepare.ts';
import { FingerpostError } from '../../model/diagnostic.ts';
import { isDocumentPath, keyOf } from '../../model/id.ts';
import { SETTINGS_FILE } from '../../model/settings/index.ts';
import { parseFile } from '../../parse/file.ts';
import { parseFrontMatter } from '../../parse/front-matter.ts';
import { editFrontMatter } from '../edit/front-matter.ts';
import { relativePath, spellPath } from '../edit/link-places.ts';
import { type Converted, decodeAddress, rewriteLinks, safeName } from './converted.ts';
import { PageFetcher } from './llms-fetch.ts';
import { type LlmsLink, parseLlmsTxt } from './llms-index.ts';

interface Page extends LlmsLink {
  /** Where it goes in the content folder. */
  path: string;
  address: URL;
  text?: string;
}

const AT_ONCE = 4;

/** Converts an llms.txt: each section becomes an area, and each link a document whose line is the link's notes. */
export async function convertLlmsTxt(
  text: string,
  index: URL,
  { anyHost = false, progress }: { anyHost?: boolean; progress?: Progress },
): Promise<Converted> {
  const converted: Converted = { files: new Map(), notes: [], errors: [] };
  const { title, summary, sections } = parseLlmsTxt(text);
  const pages = new Map<string, Page>();
  const ownPages: Page[] = [];
  const taken = new Set<string>();
  const freeName = (folder: string, name: string): string => {
    let id = folder + safeName(name);
    for (let count = 2; taken.has(keyOf(id)); count++) id = `${folder}${safeName(name)}-${count}`;
    taken.add(keyOf(id));
    return id;
  };
  for (const section of sections) {
    const folder = section.title ? `${freeName('', slug(section.title).replace(/-+/g, '-'))}/` : '';
    const known = pages.size;
    for (const link of section.links) {
      const address = URL.parse(link.url, index);
      if (!address || !/^(https?|file):$/.test(address.protocol)) section.text.push(`- ${link.title}: ${link.url}`);
      else if (!pages.has(placeOf(address))) {
        const name = decodeAddress(placeOf(address).replace(/\?.*/, '').split('/').at(-1) ?? '');
        const id = freeName(
          folder,
          address.pathname === '/' || taken.has(keyOf(folder + name)) ? slug(link.title) : name,
        );
        pages.set(placeOf(address), { ...link, address, path: `${id}.md` });
      }
    }
    if (pages.size === known && section.text.length === 0 && folder) continue;
    const own = {
      title: section.title || title || '',
      notes: '',
      text: section.text.map((part) => `${part}\n`).join('\n'),
    };
    ownPages.push({ ...own, url: '', address: index, path: `${folder}index.md` });
  }
  if (pages.size === 0)
    throw new FingerpostError('This llms.txt lists no page. Each is written "- [Title](page.md): notes".');

  const fetcher = new PageFetcher(index, anyHost);
  const queue = [...pages.values()];
  const work = async (): Promise<void> => {
    for (let page = queue.shift(); page; page = queue.shift()) {
      progress?.(`Reading page ${pages.size - queue.length} of ${pages.size}`);
      const fetched = await fetcher.page(page.address);
      if ('text' in fetched) Object.assign(page, { text: fetched.text, address: fetched.url });
      else converted.notes.push(`${page.path} only links to ${page.url}: ${fetched.problem}.`);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  converted.notes.sort();

  for (const page of [...ownPages, ...pages.values()]) {
    const assets = await copyAssets(page, fetcher, converted);
    const body = rewriteLinks(page.text ?? '', (written) => {
      const address = URL.parse(written, page.address);
      const target = address && (pages.get(placeOf(address))?.path ?? assets.get(address.href));
      if (target) return spellPath(relativePath(page.path, target));
      return address && address.protocol !== 'file:' && !URL.canParse(written) ? address.href : undefined;
    });
    converted.files.set(
      page.path,
      withRow(
        page.text === undefined
          ? `[This page](<${page.address.protocol === 'file:' ? page.url : page.address.href}>)\n`
          : body,
        page,
      ),
    );
  }
  if (title || summary)
    converted.files.set(SETTINGS_FILE, stringify({ title, description: summary }, { lineWidth: 0 }));
  return converted;
}

/** One spelling for a page and its Markdown twin. */
function placeOf({ host, pathname, search }: URL): string {
  return (
    host + pathname.replace(/(\.html?)?(\.(md|mdx|markdown|txt))?$/i, '').replace(/\/(index|readme)?$/i, '') + search
  );
}

/** Images and attachments that lie beside a local llms.txt come along. Those of a site stay on it. */
async function copyAssets(page: Page, fetcher: PageFetcher, { files }: Converted): Promise<Map<string, string>> {
  const copied = new Map<string, string>();
  for (const { url } of parseFile('page.md', page.text ?? '').links) {
    const address = URL.canParse(url) ? null : URL.parse(url.replace(/#.*/s, ''), page.address);
    const file =
      address &&
      address.href !== page.address.href &&
      !isDocumentPath(address.pathname) &&
      (await fetcher.localFile(address));
    if (!file || isDocumentPath(file.path) || file.path.split(/[\\/]/).includes('..')) continue;
    const path = `assets/${file.path.replace(/^assets\//, '')}`;
    files.set(path, file.bytes);
    copied.set(address.href, path);
  }
  return copied;
}

function withRow(text: string, { title, notes }: Page): string {
  // Front matter that cannot be read stays in the page, as text.
  const readable = !parseFrontMatter('', text).problems.some(({ severity }) => severity === 'error');
  return editFrontMatter(readable ? text : `---\n---\n\n${text}`, (keys) => {
    if (title) keys.set('title', title);
    if (notes) keys.set('use_when', notes);
  });
}
