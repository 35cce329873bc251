import { Parser } from 'htmlparser2';

export interface Crawl {
  /** The addresses of the pages reached, without running a script. */
  pages: string[];
  /** Each as `page -> address`. */
  broken: string[];
}

/** Follows every link, image, script and style sheet on a site's own host, and checks each anchor. */
export async function crawl(start: string): Promise<Crawl> {
  const anchors = new Map<string, Set<string> | 'file' | 'missing'>();
  const links: { from: string; to: URL }[] = [{ from: start, to: new URL(start) }];
  const broken: string[] = [];
  for (const { from, to } of links) {
    const address = to.origin + to.pathname;
    if (!anchors.has(address)) {
      const response = await fetch(address);
      const text = await response.text();
      if (response.ok && response.headers.get('content-type')?.includes('html')) {
        const { ids, addresses } = scan(text);
        anchors.set(address, ids);
        const own = addresses.map((url) => URL.parse(url, address)).filter((url) => url?.origin === to.origin);
        for (const url of own) links.push({ from: address, to: url as URL });
      } else anchors.set(address, response.ok ? 'file' : 'missing');
    }
    const found = anchors.get(address);
    const lost = typeof found === 'object' && to.hash !== '' && !found.has(decodeURIComponent(to.hash.slice(1)));
    if (found === 'missing' || lost) broken.push(`${from} -> ${to.href}`);
  }
  return { pages: [...anchors].flatMap(([address, found]) => (typeof found === 'object' ? address : [])), broken };
}

function scan(html: string): { ids: Set<string>; addresses: string[] } {
  const ids = new Set<string>();
  const addresses: string[] = [];
  new Parser({
    onopentag(_, { id, name, href, src }) {
      for (const anchor of [id, name]) if (anchor) ids.add(anchor);
      for (const address of [href, src]) if (address) addresses.push(address);
    },
  }).end(html);
  return { ids, addresses };
}
