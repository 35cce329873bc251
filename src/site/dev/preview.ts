import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decodeText } from '../../load/decode.ts';
import { parseFile } from '../../markdown/file.ts';
import type { MapNode, NodeSection } from '../../model/corpus.ts';
import { openSite } from '../open-site.ts';
import type { Site } from '../site.ts';

/**
 * The site with one page's body as it now is on disk, and all else as it was. That shows an edit long before a large
 * map is checked and compiled again. Gives nothing where the edit may reach further than its own page.
 */
export async function previewEdit(site: Site, path: string): Promise<Site | undefined> {
  const { corpus } = site;
  const node = [...corpus.nodes.values()].find(({ file }) => file?.path === path);
  // What an audience may not see is taken out of a body, and plugins run, only when the whole folder is read.
  if (!node?.file || corpus.audience !== undefined || corpus.settings.plugins.length > 0) return undefined;
  const bytes = await readFile(join(site.dir, path)).catch(() => undefined);
  const text = bytes && decodeText(path, bytes, corpus.sources.encoding).text;
  if (!text) return undefined;
  const file = parseFile(path, text, { syntax: corpus.sources.syntax });
  const runsCode = file.code.some(({ kind }) => kind !== 'component');
  if (runsCode || file.includes.length > 0 || file.problems.some(({ severity }) => severity === 'error'))
    return undefined;
  if (!isDeepStrictEqual(file.meta, node.file.meta)) return undefined;

  const reviews = new Map(node.sections.map(({ anchor, review }) => [anchor, review]));
  const sections = file.sections.map(
    (section): NodeSection => ({ ...section, type: 'other', text: '', review: reviews.get(section.anchor) }),
  );
  const targets = file.links.map(({ url, label }) => corpus.targetOf(node, url, label));
  const edited: MapNode = { ...node, file, sections, targets, title: file.title ?? node.title };
  const nodes = new Map(corpus.nodes).set(node.id, edited);
  return openSite({ ...site, corpus: { ...corpus, nodes } }, { health: site.health, dev: true, onFault: site.onFault });
}
