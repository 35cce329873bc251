import type { MapNode } from '../../model/corpus.ts';
import { page } from '../example.ts';
import { type Finding, locateKey, type Rule } from '../rule.ts';

/** Whether a node's own page gives a reader anything: text, an image or a way on. */
export function hasContent({ sections, file, handOffs, livesAt }: MapNode): boolean {
  return Boolean(livesAt || handOffs.length || file?.links.length || sections.some(({ text }) => text.trim() !== ''));
}

export const emptyDocument: Rule = {
  name: 'empty-document',
  severity: 'warning',
  finds: 'A document with no text.',
  reason: 'Its row promises an answer. An agent that finds none there may use a neighbour in its place.',
  bad: { 'leave/sabbatical.md': page('title: Sabbatical') },
  good: { 'leave/sabbatical.md': page(['title: Sabbatical', 'draft: true']) },
  *check(corpus): Iterable<Finding> {
    for (const node of corpus.nodes.values()) {
      if (node.kind !== 'document' || hasContent(node)) continue;
      // A page that could not be read has its own error.
      if (node.file?.problems.some(({ severity }) => severity === 'error')) continue;
      const message = `\`${node.id}\` has ${node.sections.some(({ heading }) => heading) ? 'headings but ' : ''}no text.`;
      yield { ...locateKey(node), message, hint: 'Write it, or set `draft: true` until it is written.' };
    }
  },
};
