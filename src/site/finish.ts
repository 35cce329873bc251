import { existsSync } from 'node:fs';
import { copyFile, mkdir, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeFiles } from '../emit/files.ts';
import { FingerpostError } from '../model/diagnostic.ts';
import { assetPath } from '../model/paths.ts';
import { move } from './move.ts';
import { astroRoute, ownPages, pageFile } from './routes.ts';
import type { Site } from './site.ts';
import { sitemapFiles } from './sitemap.ts';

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
  for (const path of usedAssets(site)) {
    const copy = join(out, assetPath(path));
    await mkdir(dirname(copy), { recursive: true });
    await copyFile(join(site.dir, path), copy);
  }
  await writeFiles(
    out,
    sitemapFiles(site).filter(([path]) => !existsSync(join(out, path))),
  );
}

/** Only what a published page uses is published: any other file may belong to a draft or to another audience. */
function usedAssets(site: Site): Set<string> {
  return new Set([...site.brand.assets, ...[...site.corpus.nodes.keys()].flatMap((id) => listAssets(site, id))]);
}

export function listAssets(site: Site, id: string): string[] {
  const linked = site.node(id).targets.flatMap((target) => (target.kind === 'asset' ? target.path : []));
  return [...linked, ...site.body(id).assets];
}
