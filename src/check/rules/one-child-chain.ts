import type { MapNode } from '../../model/corpus.ts';
import { childrenOf, listAreas } from '../lines.ts';
import { type Finding, locateKey, type Rule } from '../rule.ts';

export const oneChildChain: Rule = {
  name: 'one-child-chain',
  severity: 'warning',
  finds: 'An area that holds nothing but another area.',
  reason: 'Each level is a line to keep true and a step for the reader, and this one offers no choice.',
  bad: { 'it/network/office/wifi.md': 'Join the staff network.\n', 'money/meals.md': 'Keep the receipt.\n' },
  good: { 'it/network/office/wifi.md': null, 'it/wifi.md': 'Join the staff network.\n' },
  *check(corpus): Iterable<Finding> {
    // Another generator's folders are its addresses.
    if (corpus.sources.generator) return;
    const onlyArea = (area: MapNode): MapNode | undefined =>
      area.listed.length === 1 ? childrenOf(corpus, area).find(({ kind }) => kind === 'area') : undefined;
    const inChain = new Set<MapNode>();
    for (const area of listAreas(corpus)) {
      // One audience may see a single child of an area that has many.
      if (area.parent === undefined || inChain.has(area) || corpus.audience !== undefined) continue;
      let last = area;
      for (let next = onlyArea(last); next; next = onlyArea(last)) {
        inChain.add(next);
        last = next;
      }
      if (last === area) continue;
      const hint = `Move what is in \`${last.id}\` up into \`${area.id}\`, and keep the old ids under \`aliases\`.`;
      yield {
        ...locateKey(area),
        message: `The way from \`${area.id}\` down to \`${last.id}\` offers no choice.`,
        hint,
      };
    }
  },
};
