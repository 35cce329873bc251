import { llmsText, twinText } from '../../compile/twins.ts';
import { TOPICS_ID } from '../../model/id.ts';
import { indexSite } from '../search-index.ts';
import { SEARCH_FOLDER } from '../search-parts.ts';
import type { Site } from '../site.ts';
import { sitemapFiles } from '../sitemap.ts';

type Files = Map<string, string | Uint8Array>;

const searches = new WeakMap<Site, Promise<Files>>();

async function searchFiles(site: Site): Promise<Files> {
  const files: Files = new Map();
  const { finished } = await indexSite(site, async (index, folder) => {
    const reply = await index.getFiles();
    for (const { path, content } of reply.files ?? []) files.set(`${folder}/${path}`, content);
    return reply;
  });
  await finished();
  return files;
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
