import { ancestorsOf, ROOT_ID } from '../model/id.ts';
import { escapeHtml } from './body/element.ts';
import type { Site } from './site.ts';
import { withWordGaps } from './unspaced.ts';
import { replacedFrom } from './view/replaced.ts';

/** A page as Pagefind should see it: its own words, and none of the frame around them. */
export function renderRecord(site: Site, id: string): string {
  const { title, line, lineSource, period, chain, file } = site.node(id);
  const above = ancestorsOf(id);
  const area = above[0] ?? (site.node(id).kind === 'area' && id !== ROOT_ID ? id : undefined);
  const meta = {
    title,
    place: above.map((ancestor) => site.node(ancestor).title).join(' › '),
    period: period ? JSON.stringify(period) : '',
    replaced: JSON.stringify(replacedFrom(chain, id)),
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
