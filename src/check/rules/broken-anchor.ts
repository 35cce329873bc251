import type { MapNode } from '../../model/corpus.ts';
import { memoize } from '../../model/memoize.ts';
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
    const adviseOn = memoize(
      (id: string) => memoize((lost: string) => hintFor(lost, corpus.nodes.get(id)), new Map()),
      new Map(),
    );
    for (const { node, target, place } of linksTo(corpus, (to) => to.kind === 'node' && Boolean(to.lostAnchor))) {
      if (target.kind !== 'node' || !target.lostAnchor) continue;
      const message = `${target.id === node.id ? 'This page' : `\`${target.id}\``} has no anchor #${target.lostAnchor}.`;
      yield { ...place, message, hint: adviseOn(target.id)(target.lostAnchor) };
    }
  },
};

function hintFor(lost: string, page: MapNode | undefined): string {
  const anchors = page?.sections.slice(0, MOST_CANDIDATES).flatMap(({ anchor }) => anchor || []) ?? [];
  const [meant] = nearest(lost, anchors);
  if (meant) return `The nearest match is #${meant}`;
  if (anchors.length === 0) return 'The page has no headings: link to it without an anchor.';
  return `It has ${listed(anchors.map((anchor) => `#${anchor}`))}.`;
}
