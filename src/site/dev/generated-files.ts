import { llmsText, twinText } from '../../compile/twins.ts';
import { TOPICS_ID } from '../../model/id.ts';
import { indexSite } from '../search-index.ts';
import { SEARCH_FOLDER } from '../search-parts.ts';
import type { Site } from '../site.ts';
import { sitemapFiles } from '../sitemap.ts';

const searches = new WeakMap<Site, Promise<Map<string, Uint8Array>>>();

/** A file that a build would write. Twins and search are made when first asked for, so an edit does not wait for them. */
export async function generatedFile(site: Site, path: string): Promise<string | Uint8Array | undefined> {
  if (path.startsWith('_map/')) return site.compiled.files.get(path);
  if (path.startsWith(`${SEARCH_FOLDER}/`)) {
    if (!searches.has(site))
      searches.set(
        site,
        indexSite(site).then(({ finished }) => finished()),
      );
    return (await searches.get(site))?.get(path);
  }
  // Its links must lead to this server, not to where the site will be published.
  if (path === 'llms.txt') return llmsText(site.map, '');
  const id = path.replace(/\.md$/, '');
  if (id !== path && (site.corpus.nodes.has(id) || id === TOPICS_ID)) return twinText(site.map, id);
  return path === 'sitemap.xml' ? new Map(sitemapFiles(site)).get(path) : undefined;
}
