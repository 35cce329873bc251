import { nearest } from '../../text/nearest.ts';
import { linksTo } from '../links.ts';
import type { Finding, Rule } from '../rule.ts';
import { listed } from '../wording.ts';

/** How many of a page's anchors are weighed as the one that was meant. */
const MOST_CANDIDATES = 300;

export const brokenAnchor: Rule = {
  name: 'broken-anchor',
  severity: 'warning',
  finds: 'A link to a heading that its page does not have.',
  reason: 'The reader lands at the top of the page, and may take another section for the one that was meant.',
  bad: {
    'leave/sick.md': 'See [unused days](annual.md#unused).\n',
    'leave/annual.md': '## Unused days\n\nFive days roll over.\n',
  },
  good: { 'leave/sick.md': 'See [unused days](annual.md#unused-days).\n' },
  *check(corpus): Iterable<Finding> {
    const hints = new Map<string, string>();
    for (const { node, target, place } of linksTo(corpus, (to) => to.kind === 'node' && Boolean(to.lostAnchor))) {
      if (target.kind !== 'node' || !target.lostAnchor) continue;
      const key = `${target.id}#${target.lostAnchor}`;
      let hint = hints.get(key);
      if (hint === undefined) {
        const sections = corpus.nodes.get(target.id)?.sections.slice(0, MOST_CANDIDATES) ?? [];
        hint = hintFor(
          target.lostAnchor,
          sections.flatMap(({ anchor }) => anchor || []),
        );
        hints.set(key, hint);
      }
      yield {
        ...place,
        message: `${target.id === node.id ? 'This page' : `\`${target.id}\``} has no anchor #${target.lostAnchor}.`,
        hint,
      };
    }
  },
};

function hintFor(lost: string, anchors: string[]): string {
  const [meant] = nearest(lost, anchors);
  if (meant) return `The nearest match is #${meant}`;
  if (anchors.length === 0) return 'The page has no headings: link to it without an anchor.';
  return `It has ${listed(anchors.map((anchor) => `#${anchor}`))}.`;
}
