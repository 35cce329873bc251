import * as pagefind from 'pagefind';
import { FingerpostError } from '../model/diagnostic.ts';
import { ancestorsOf, ROOT_ID } from '../model/id.ts';
import { pageHref } from '../model/paths.ts';
import { escapeHtml } from './body/element.ts';
import { primaryLanguage } from './labels/wording.ts';
import { searchFolder } from './search-parts.ts';
import type { Site } from './site.ts';
import { withWordGaps } from './unspaced.ts';

/** Pages sent to Pagefind before the next are rendered. Its process indexes one batch while this one renders the next. */
const BATCH = 16;

type Reply = Promise<{ errors: string[] }>;

/**
 * Renders every body and sends it to Pagefind, which answers in order, and so is never waited for here.
 * `take` asks for the files of one part. `finished` waits for all the answers, and throws if any was an error.
 */
export async function indexSite(
  site: Site,
  take: (index: pagefind.PagefindIndex, folder: string) => Reply,
  onPage?: (count: number) => void,
): Promise<{ finished(): Promise<void> }> {
  const indexes = await Promise.all(Array.from({ length: site.searchParts }, () => createIndex(site)));
  const ids = [...site.corpus.nodes.keys()];
  const problems: Promise<string[]>[] = [];
  const note = (reply: Reply): number =>
    problems.push(
      reply.then(
        ({ errors }) => errors,
        (error) => [String(error)],
      ),
    );
  let count = 0;
  for (const [part, index] of indexes.entries()) {
    // Pages are dealt out in turn, so that a word is as rare in one part as in another, and their scores compare.
    for (const id of ids.filter((_, place) => place % indexes.length === part)) {
      note(index.addHTMLFile({ url: `/${pageHref(id)}`, content: recordOf(site, id) }));
      if (++count % BATCH > 0) continue;
      onPage?.(count);
      await new Promise(setImmediate);
    }
    note(take(index, searchFolder(part)));
    note(index.deleteIndex().then(() => ({ errors: [] })));
  }
  return {
    finished: async () => {
      const errors = (await Promise.all(problems)).flat();
      if (errors.length > 0) throw searchFailure(errors);
    },
  };
}

async function createIndex({ wording }: Site): Promise<pagefind.PagefindIndex> {
  const language = primaryLanguage(wording.lang);
  const forceLanguage = /^(ja|th|zh)$/.test(language) ? 'en' : language;
  const { index, errors } = await pagefind.createIndex({ forceLanguage, keepIndexUrl: true });
  if (!index) throw searchFailure(errors);
  return index;
}

function searchFailure(errors: string[]): FingerpostError {
  return new FingerpostError(`Pagefind could not build the site's search: ${errors.slice(0, 3).join('; ')}`);
}

/** A page as Pagefind should see it: its own words, and none of the frame around them. */
function recordOf(site: Site, id: string): string {
  const { title, line, lineSource, period, chain, file } = site.node(id);
  const above = ancestorsOf(id);
  const area = above[0] ?? (site.node(id).kind === 'area' && id !== ROOT_ID ? id : undefined);
  const meta = {
    title,
    place: above.map((ancestor) => site.node(ancestor).title).join(' › '),
    period: period ? JSON.stringify(period) : '',
    replaced: chain?.revisions.some((revision) => revision.id === id && revision.successors.length > 0) ? 'yes' : '',
  };
  const tags = Object.entries(meta).map(([name, value]) =>
    value ? `<meta data-pagefind-meta="${name}[content]" content="${escapeHtml(value)}">` : '',
  );
  if (area) tags.push(`<meta data-pagefind-filter="area[content]" content="${escapeHtml(site.node(area).title)}">`);
  const lead = [lineSource === 'drafted' ? '' : line, ...(file?.meta.keywords ?? [])].join(' ');
  const body = `<h1>${escapeHtml(title)}</h1><p data-pagefind-weight="2">${escapeHtml(lead)}</p>${site.body(id).html}`;
  const text = withWordGaps(body) === body ? body : body.replace(/(?<=>)[^<]+/g, withWordGaps);
  return `<html><head>${tags.join('')}</head><body>${text}</body></html>`;
}
