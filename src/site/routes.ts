import { TOPICS_ID } from '../model/id.ts';
import { type Addressed, pagePath } from '../model/paths.ts';
import type { Site } from './site.ts';

/** The site's pages, components, styles and content collection. */
export const ASTRO_FOLDER = new URL('./astro/', import.meta.url);

export const COLLECTION = 'fingerpost';
export const REPLAY_ID = '_replay';
export const HEALTH_ID = '_health';

/** The response header in which a drawn page gives its file in the output, escaped. */
export const PAGE_HEADER = 'x-fingerpost-page';

/** Astro's router mangles these characters, writes 404 and 500 as files, and drops a closing `.html`. */
const AWKWARD = /[#%?\\[\]\p{Cc}]|\s$|^(404|500)$|\.html$/u;

/** The path under which Astro draws a page. An awkward one goes by a stand-in, and is moved into place afterwards. */
export function astroRoute(page: Addressed): string {
  const path = pagePath(page).replace(/\/$/, '');
  return AWKWARD.test(path) ? `_astro/page-${Buffer.from(path).toString('base64url')}` : path;
}

/** Where a page lies in the output. */
export function pageFile(page: Addressed): string {
  return pagePath(page).replace(/(^|\/)$/, '$1index.html');
}

export type OwnPage =
  | { id: string; kind: 'topics' | 'replay' | 'health' }
  | { id: string; kind: 'topic'; topic: string }
  | { id: string; kind: 'alias'; to: string };

/** The pages that are not a node's. */
export function ownPages(site: Site): OwnPage[] {
  const pages: OwnPage[] = [{ id: REPLAY_ID, kind: 'replay' }];
  if (site.health) pages.push({ id: HEALTH_ID, kind: 'health' });
  if (site.topics.size > 0) pages.push({ id: TOPICS_ID, kind: 'topics' });
  for (const [topic, { id }] of site.topics) pages.push({ id, kind: 'topic', topic });
  const taken = new Set(Array.from(site.corpus.nodes.values(), ({ address }) => address));
  for (const { id: to, aliases } of site.corpus.nodes.values()) {
    // A page with another address is still found at its id.
    for (const id of [to, ...aliases]) if (!taken.has(id) && canRedirect(id)) pages.push({ id, kind: 'alias', to });
  }
  return pages;
}

/** An alias is any text that an author wrote. It gets no page where that would take the place of another file. */
function canRedirect(alias: string): boolean {
  const parts = alias.split('/');
  const isFile = (part: string): boolean =>
    /^(index\.html|404\.html|llms\.txt|robots\.txt|sitemap\.xml)$|\.md$/i.test(part);
  const isUnsafe = (part: string): boolean => /^\.{0,2}$|[\\\p{Cc}]/u.test(part) || Buffer.byteLength(part) > 180;
  return !alias.startsWith('_') && !parts.some((part) => isFile(part) || isUnsafe(part));
}
