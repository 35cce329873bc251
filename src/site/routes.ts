import { ROOT_ID, TOPICS_ID } from '../model/id.ts';
import type { Site } from './site.ts';

/** The site's pages, components, styles and content collection. */
export const ASTRO_FOLDER = new URL('./astro/', import.meta.url);

export const COLLECTION = 'fingerpost';
export const REPLAY_ID = '_replay';
export const HEALTH_ID = '_health';

/** The response header in which a drawn page gives its id, escaped. */
export const PAGE_HEADER = 'x-fingerpost-page';

/** Astro's router mangles these characters, writes 404 and 500 as files, and drops a closing `.html`. */
const AWKWARD = /[#%?\\[\]\p{Cc}]|\s$|^(404|500)$|\.html$/u;

/** The path under which Astro draws a page. An awkward id goes by a stand-in, and is moved into place afterwards. */
export function routeOf(id: string): string {
  return AWKWARD.test(id) ? `_astro/page-${Buffer.from(id).toString('base64url')}` : id;
}

/** Where a page lies in the output. */
export function pageFile(id: string): string {
  return id === ROOT_ID ? 'index.html' : `${id}/index.html`;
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
  for (const { id: to, aliases } of site.corpus.nodes.values()) {
    for (const id of aliases) if (canRedirect(id, site)) pages.push({ id, kind: 'alias', to });
  }
  return pages;
}

/** An alias is any text that an author wrote. It gets no page where that would take the place of another file. */
function canRedirect(alias: string, { corpus }: Site): boolean {
  const parts = alias.split('/');
  const isFile = (part: string): boolean =>
    /^(index\.html|404\.html|llms\.txt|robots\.txt|sitemap\.xml)$|\.md$/i.test(part);
  const isUnsafe = (part: string): boolean => /^\.{0,2}$|[\\\p{Cc}]/u.test(part) || Buffer.byteLength(part) > 180;
  return !corpus.nodes.has(alias) && !alias.startsWith('_') && !parts.some((part) => isFile(part) || isUnsafe(part));
}
