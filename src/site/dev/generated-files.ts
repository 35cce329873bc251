import { llmsText, twinText } from '../../compile/twins.ts';
import { TOPICS_ID } from '../../model/id.ts';
import { indexSite, SEARCH_FOLDER, searchFailure } from '../search-index.ts';
import type { Site } from '../site.ts';
import { sitemapFiles } from '../sitemap.ts';

type Files = Map<string, string | Uint8Array>;

const searches = new WeakMap<Site, Promise<Files>>();

async function searchFiles(site: Site): Promise<Files> {
  const index = await indexSite(site);
  const { files, errors } = await index.getFiles().finally(index.deleteIndex);
  if (errors.length > 0) throw searchFailure(errors);
  return new Map(files.map(({ path, content }) => [`${SEARCH_FOLDER}/${path}`, content]));
}

/** A file that a build would write. Twins and search are made when first asked for, so an edit does not wait for them. */
export async function generatedFile(site: Site, path: string): Promise<string | Uint8Array | undefined> {
  if (path.startsWith('_map/')) return site.compiled.files.get(path);
  if (path.startsWith(`${SEARCH_FOLDER}/`)) {
    if (!searches.has(site)) searches.set(site, searchFiles(site));
    return (await searches.get(site))?.get(path);
  }
  if (path === 'llms.txt') return llmsText(site.map);
  const id = path.replace(/\.md$/, '');
  if (id !== path && (site.corpus.nodes.has(id) || id === TOPICS_ID)) return twinText(site.map, id);
  return path === 'sitemap.xml' ? new Map(sitemapFiles(site)).get(path) : undefined;
}
