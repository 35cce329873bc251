import { type Finding, locateKey, type Rule } from '../rule.ts';

export const stubDocument: Rule = {
  name: 'stub-document',
  severity: 'warning',
  finds: 'A page that is only a link or a frame.',
  reason:
    'Its text is not in the map, so it cannot be searched or read. The agent is told where the text lives, and not to use a neighbour in its place.',
  bad: { 'money/rates.md': '<iframe src="https://example.com/rates"></iframe>\n' },
  good: {
    'money/rates.md':
      'Mileage is paid at 45p a mile. Other rates are in [the finance sheet](https://example.com/rates).\n',
  },
  *check(corpus): Iterable<Finding> {
    for (const node of corpus.nodes.values()) {
      const link = node.file?.links[node.file.stubLink ?? -1];
      // `redirect_to` says on purpose that the text is elsewhere.
      if (!link || node.file?.meta.redirect_to) continue;
      const message = `\`${node.id}\` only points to ${link.url.slice(0, 120)}, so an agent cannot read it here.`;
      const hint = 'Bring the text into the page, or set `redirect_to` if it is meant to live there.';
      yield { ...locateKey(node), line: link.line, column: link.column, message, hint };
    }
  },
};
