import { ROOT_ID } from '../../model/id.ts';
import { page } from '../example.ts';
import { type Finding, locateKey, type Rule } from '../rule.ts';
import { hasContent } from './empty-document.ts';

export const emptyArea: Rule = {
  name: 'empty-area',
  severity: 'warning',
  finds: 'An area, or a whole map, with nothing to read in it.',
  reason: 'An agent spends a call to reach it and comes away with nothing.',
  bad: { 'leave/index.md': page('title: Leave'), 'leave/annual.md': '' },
  good: { 'leave/annual.md': 'You have 25 days.\n' },
  *check(corpus): Iterable<Finding> {
    const filled = new Set<string | undefined>();
    // Backwards, so that each node is met before its area.
    for (const node of [...corpus.nodes.values()].reverse()) {
      const unread = node.file?.problems.some(({ severity }) => severity === 'error');
      if (filled.has(node.id) || unread || hasContent(node)) filled.add(node.id).add(node.parent);
    }
    for (const node of corpus.nodes.values()) {
      if (node.kind !== 'area' || filled.has(node.id)) continue;
      if (node.id !== ROOT_ID) {
        const hint = 'Write a document in it, or remove the folder.';
        if (filled.has(node.parent) || node.parent === ROOT_ID)
          yield { ...locateKey(node), message: `Nothing in \`${node.id}\` has any text.`, hint };
      } else if (node.children.length === 0) {
        const whose = corpus.audience === undefined ? '' : ` for the audience "${corpus.audience}"`;
        const hint = 'Add a .md or .mdx file that is not a draft, or check the path of the content folder.';
        yield { ...locateKey(node), message: `The map has no document${whose}.`, hint };
      }
    }
  },
};
