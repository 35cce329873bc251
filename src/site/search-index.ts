import * as pagefind from 'pagefind';
import { FingerpostError } from '../model/diagnostic.ts';
import { ancestorsOf, ROOT_ID } from '../model/id.ts';
import { pageHref } from '../model/paths.ts';
import { escapeHtml } from './body/element.ts';
import { primaryLanguage } from './labels/wording.ts';
import type { Site } from './site.ts';
import { withWordGaps } from './unspaced.ts';

export const SEARCH_FOLDER = '_pagefind';

/** Pages sent to Pagefind before the next are rendered. Its process indexes one batch while this one renders the next. */
const BATCH = 16;

/** Renders every body, and feeds it to Pagefind. The caller takes the files from the index, and then deletes it. */
export async function indexSite(site: Site, onPage?: (count: number) => void): Promise<pagefind.PagefindIndex> {
  const language = primaryLanguage(site.wording.lang);
  const forceLanguage = /^(ja|th|zh)$/.test(language) ? 'en' : language;
  const { index, errors } = await pagefind.createIndex({ forceLanguage, keepIndexUrl: true });
  if (!index) throw searchFailure(errors);
  const problems: string[] = [];
  const pending: Promise<unknown>[] = [];
  for (const id of site.corpus.nodes.keys()) {
    const added = index.addHTMLFile({ url: `/${pageHref(id)}`, content: recordOf(site, id) });
    pending.push(
      added.then(
        ({ errors }) => problems.push(...errors),
        (error) => problems.push(String(error)),
      ),
    );
    if (pending.length % BATCH > 0) continue;
    onPage?.(pending.length);
    await new Promise(setImmediate);
  }
  onPage?.(pending.length);
  await Promise.all(pending);
  if (problems.length > 0) throw searchFailure(problems);
  return index;
}

export function searchFailure(errors: string[]): FingerpostError {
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
