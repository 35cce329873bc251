import { existsSync } from 'node:fs';
import { copyFile, mkdir, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeFiles } from '../emit/files.ts';
import { FingerpostError } from '../model/diagnostic.ts';
import { assetPath } from '../model/paths.ts';
import { listLibraryFiles } from './body/libraries.ts';
import { move } from './move.ts';
import { writeRedirects } from './redirects.ts';
import { astroRoute, ownPages, pageFile } from './routes.ts';
import type { Site } from './site.ts';
import { sitemapFiles } from './sitemap.ts';
import { listTreeFiles } from './view/sidebar.ts';

/** Completes what Astro wrote to `out`, and fails unless every node has its page. */
export async function finishSite(site: Site, out: string): Promise<void> {
  const nodes = [...site.corpus.nodes.values()];
  for (const page of [...nodes, ...ownPages(site)]) {
    const [drawn, wanted] = [join(out, astroRoute(page), 'index.html'), join(out, pageFile(page))];
    if (drawn === wanted || !existsSync(drawn)) continue;
    await move(drawn, wanted);
    await rmdir(dirname(drawn));
  }
  const lost = nodes.filter((node) => !existsSync(join(out, pageFile(node))));
  if (lost.length > 0) {
    const names = lost.slice(0, 10).map(({ id, file }) => file?.path ?? id);
    throw new FingerpostError(`The site lacks ${lost.length} of its pages, so it was not kept: ${names.join(', ')}`);
  }
  const libraries = new Set(nodes.flatMap(({ id }) => site.body(id).libraries));
  const assets = [...usedAssets(site)].map((path) => [assetPath(path), join(site.dir, path)] as const);
  for (const [path, source] of [...assets, ...[...libraries].flatMap(listLibraryFiles)]) {
    await mkdir(dirname(join(out, path)), { recursive: true });
    await copyFile(source, join(out, path));
  }
  await writeFiles(
    out,
    sitemapFiles(site).filter(([path]) => !existsSync(join(out, path))),
  );
  await writeFiles(out, listTreeFiles(site));
  await writeRedirects(site, out);
}

/** Only what a published page uses is published: any other file may belong to a draft or to another audience. */
function usedAssets(site: Site): Set<string> {
  return new Set([...site.brand.assets, ...[...site.corpus.nodes.keys()].flatMap((id) => listAssets(site, id))]);
}

export function listAssets(site: Site, id: string): string[] {
  const linked = site.node(id).targets.flatMap((target) => (target.kind === 'asset' ? target.path : []));
  return [...linked, ...site.body(id).assets];
}
