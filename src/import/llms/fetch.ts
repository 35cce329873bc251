import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeText } from '../../load/decode.ts';
import { LIMITS } from '../../model/limits.ts';
import { decodeAddress } from '../../model/paths.ts';

export type Fetched =
  { text: string; url: URL /** Its path beside a local llms.txt. */; file?: string } | { problem: string };

const TIMEOUT_MS = 30_000;
const MOST_REDIRECTS = 5;

/** Gets the pages of one llms.txt. A local one reads only beneath its own folder, and a remote one only its own site. */
export class PageFetcher {
  readonly #index: URL;
  readonly #anyHost: boolean;

  constructor(index: URL, anyHost: boolean) {
    this.#index = index;
    this.#anyHost = anyHost || index.protocol === 'file:';
  }

  /** The Markdown behind a link: at the address itself, or where the llms.txt convention puts it. */
  async page(url: URL): Promise<Fetched> {
    const endings = /\.(md|mdx|markdown|txt)$/i.test(url.pathname)
      ? ['']
      : url.pathname.endsWith('/')
        ? ['index.md', 'index.html.md', '']
        : ['.md', '', '/index.md'];
    const candidates = endings.map((ending) => new URL(`${url.href.replace(/[?#].*/, '')}${ending}${url.search}`));
    for (const candidate of candidates) {
      const local = await this.localFile(candidate);
      const text = local && decodeMarkdown(local.bytes);
      if (local && text !== undefined) return { text, url: candidate, file: local.path };
    }
    let result: Fetched = { problem: 'there is no such Markdown file beside llms.txt' };
    for (const candidate of /^https?:$/.test(url.protocol) ? candidates : []) {
      result = await this.download(candidate);
      if ('text' in result || !/^it (answered 404|is not Markdown)/.test(result.problem)) break;
    }
    return result;
  }

  /** A saved site keeps its paths but not its host or prefix, so each ending of the path is tried, longest first. */
  async localFile(url: URL): Promise<{ bytes: Uint8Array; path: string } | undefined> {
    if (this.#index.protocol !== 'file:') return undefined;
    const root = await realpath(dirname(fileURLToPath(this.#index)));
    const folder = new URL('.', this.#index).pathname;
    const inside = url.protocol === 'file:' && url.pathname.startsWith(folder);
    const parts = decodeAddress(url.pathname.slice(inside ? folder.length : 1)).split('/');
    for (const path of parts.map((_, index) => parts.slice(index).join('/')).slice(0, inside ? 1 : undefined)) {
      const file = await realpath(join(root, path)).catch(() => '');
      const hidden = file.slice(root.length).includes(`${sep}.`);
      const found = file.startsWith(root + sep) && !hidden ? await stat(file) : undefined;
      if (found?.isFile() && found.size <= LIMITS.fileBytes) return { bytes: await readFile(file), path };
    }
    return undefined;
  }

  async download(start: URL): Promise<Fetched> {
    try {
      for (let [url, hops] = [start, 0]; hops <= MOST_REDIRECTS; hops++) {
        if (!/^https?:$/.test(url.protocol) || (!this.#anyHost && url.origin !== this.#index.origin)) {
          return { problem: `${url.origin} is another site (--any-host allows it)` };
        }
        const headers = { accept: 'text/markdown, text/plain;q=0.9' };
        const response = await fetch(url, { headers, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
        const location = response.headers.get('location');
        if (!response.ok) await response.body?.cancel();
        if (location && !response.ok) {
          url = new URL(location, url);
          continue;
        }
        if (!response.ok) return { problem: `it answered ${response.status}` };
        const chunks: Uint8Array[] = [];
        let size = 0;
        for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
          size += chunk.length;
          if (size > LIMITS.fileBytes)
            return { problem: `it is past the limit of ${LIMITS.fileBytes / 1024 / 1024} MB` };
          chunks.push(chunk);
        }
        const text = /html/.test(response.headers.get('content-type') ?? '')
          ? undefined
          : decodeMarkdown(Buffer.concat(chunks));
        return text === undefined ? { problem: 'it is not Markdown' } : { text, url };
      }
      return { problem: 'it redirects too often' };
    } catch (error) {
      return {
        problem: `it could not be fetched (${(error as { cause?: { code?: string } }).cause?.code ?? (error as Error).message})`,
      };
    }
  }
}

function decodeMarkdown(bytes: Uint8Array): string | undefined {
  const { text } = decodeText('', bytes);
  return text === undefined || /^\s*<(!doctype html|html\b)/i.test(text) ? undefined : text;
}
