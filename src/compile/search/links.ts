import type { Corpus } from '../../model/corpus.ts';

const MOST_LABELS = 20;
const LONGEST_LABEL = 80;

/** What other pages say when they link to a page: often the words of someone looking for it. */
export interface Links {
  pages: number;
  labels: Set<string>;
}

export function linksByTarget(corpus: Corpus): Map<string, Links> {
  const all = new Map<string, Links & { from?: string }>();
  for (const { id, file, targets, edition } of corpus.nodes.values()) {
    targets.forEach((target, index) => {
      if (target.kind !== 'node' || target.id === id) return;
      // Every edition repeats its links, so only the default speaks of pages outside it.
      if (edition && !edition.default && corpus.nodes.get(target.id)?.edition !== edition) return;
      const links = all.get(target.id) ?? { pages: 0, labels: new Set() };
      all.set(target.id, links);
      if (links.from !== id) links.pages++;
      links.from = id;
      const label = file?.links[index]?.label ?? '';
      if (links.labels.size < MOST_LABELS && label.length <= LONGEST_LABEL && !label.includes('/'))
        links.labels.add(label);
    });
  }
  return all;
}
