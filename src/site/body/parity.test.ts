import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadCorpus } from '../../load/corpus.ts';
import { corpusOf, EXAMPLE } from '../../testing/fixtures.ts';
import { readBothWays } from '../../testing/readings.ts';

test('every page of the example has the same words, links and anchors on the site and in its twin', async () => {
  const corpus = await loadCorpus(EXAMPLE);
  const readings = [...corpus.nodes.values()].map((node) => ({ id: node.id, ...readBothWays(corpus, node) }));
  for (const { id, site, twin } of readings) expect(twin, id).toEqual(site);
  for (const part of ['words', 'links', 'anchors'])
    expect(readings.flatMap(({ site }) => site[part]).length).toBeGreaterThan(50);
});

const WORDS = [
  'plain words',
  '*one* **two** ~~three~~',
  '`a | b` and `__init__`',
  '[a link](other.md#part)',
  '[by reference][r]',
  '[lost](nowhere.md)',
  '![a chart](chart.png)',
  '[![a badge](chart.png)](other.md)',
  '<a href="other.md">raw</a> <img src="chart.png" alt="raw chart" />',
  '<span id="spot">marked</span> <kbd>Ctrl</kbd>',
  'first<br />second',
  '2 * 3, snake_case, \\*stars\\*, R&amp;D',
];
const line = fc
  .array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 3 })
  .map((parts) => `So ${parts.join(' ')}.`);
const indent = (first, rest) => (text) => first + text.replaceAll('\n', `\n${rest}`);
const inside = (open, close) => (text) => `${open}\n\n${text}\n\n${close}`;
const { blocks } = fc.letrec((tie) => ({
  block: fc.oneof(
    { maxDepth: 3 },
    line,
    line.map((text) => `## ${text}`),
    line.map((text) => `| Head |\n| - |\n| ${text.replace('a | b', 'a \\| b')} |`),
    line.map((text) => `:::tip[${text}]\nInside.\n:::`),
    fc.constant('```sh\n---\n# not a heading\n```'),
    ...[
      indent('> ', '> '),
      indent('> [!NOTE]\n> ', '> '),
      indent('- ', '  '),
      indent('1. ', '   '),
      inside('<div>', '</div>'),
      inside('<details>\n<summary>More</summary>', '</details>'),
      inside('<table>\n<tr>\n<td>', '</td>\n</tr>\n</table>'),
      inside('<Callout type="warning" title="Careful">', '</Callout>'),
      inside('<Tabs>\n<Tab label="Linux">', '</Tab>\n</Tabs>'),
      inside('<Unknown title="A title" description="Described" href="other.md">', '</Unknown>'),
    ].map((around) => tie('blocks').map(around)),
  ),
  blocks: fc.array(tie('block'), { minLength: 1, maxLength: 3 }).map((parts) => parts.join('\n\n')),
}));

test.each(['md', 'mdx'])('so has any nesting of what a page can hold, in .%s', (format) => {
  const others = { 'a/other.md': '## Part', 'a/chart.png': '' };
  fc.assert(
    fc.property(blocks, (body) => {
      const corpus = corpusOf({ [`a/page.${format}`]: `${body}\n\n[r]: other.md`, ...others });
      const { site, twin } = readBothWays(corpus, corpus.nodes.get('a/page'));
      expect(corpus.problems).toEqual([]);
      expect(site.words).not.toEqual([]);
      expect(twin).toEqual(site);
    }),
    { seed: 20261227, numRuns: 300 },
  );
});
