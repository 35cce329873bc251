import { ROOT_ID } from '../../model/id.ts';
import { type Finding, locateKey, type Rule } from '../rule.ts';

export const looseDocument: Rule = {
  name: 'loose-document',
  severity: 'warning',
  finds: 'A document at the root, outside every area.',
  reason:
    'Hop 0 is sent at the start of every walk. With areas it stays the same size as the map grows; each loose document adds a row.',
  advice: 'Group the documents at the root into a few folders, and list their old ids under `aliases`.',
  bad: { 'wifi.md': 'Join the staff network.\n' },
  good: { 'wifi.md': null, 'it/wifi.md': 'Join the staff network.\n' },
  *check(corpus): Iterable<Finding> {
    // Another generator's folders are its addresses, and its navigation does the grouping.
    if (corpus.sources.generator) return;
    for (const node of corpus.nodes.values()) {
      if (node.parent !== ROOT_ID || node.kind !== 'document') continue;
      const hint = `Move it into an area's folder, with \`aliases: [${node.id}]\` to keep its address.`;
      yield { ...locateKey(node), message: `\`${node.id}\` is in no area, so it takes a row of hop 0.`, hint };
    }
  },
};
