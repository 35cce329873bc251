import { tests } from 'commonmark-spec';
import { DomUtils, parseDocument } from 'htmlparser2';
import { markdownToHtml } from 'satteri';
import { expect, test } from 'vitest';
import { parseFile } from '../file.ts';
import { fillTemplate } from './template.ts';

function twinOf(markdown) {
  const { sections, links } = parseFile('a.md', `---\ntitle: Untitled\n---\n${markdown}`);
  const fill = (template) => fillTemplate(template, links, (index) => links[index].url);
  return sections
    .map(
      ({ depth, heading, markup = heading, template }) =>
        `${depth ? `${'#'.repeat(depth)} ${fill(markup)}\n\n` : ''}${fill(template)}`,
    )
    .join('\n\n')
    .replace(/^\n+/, '');
}

/** As a renderer shows it. A twin has no tooltips, and no empty quotation. */
function meaningOf(markdown) {
  return markdownToHtml(markdown, { features: { frontmatter: false } })
    .html.replace(/ title="[^"]*"|<blockquote>\s*<\/blockquote>/g, '')
    .replace(/<pre>[\s\S]*?<\/pre>|\s+/g, (found) => (found.startsWith('<') ? found.replace(/ +\n</, '\n<') : ' '))
    .replace(/ ?(<\/?(p|li|ul|ol|blockquote|h\d|br|hr)\b[^>]*>) ?/g, '$1')
    .trim();
}

function wordsOf(markdown) {
  const html = meaningOf(markdown).replace(/<(script|style)[\s\S]*?(<\/\1>|$)/g, '');
  return (
    DomUtils.textContent(parseDocument(html.replace(/<(?=\/?(p|div|li|pre|h\d)>)/g, ' <'))).match(/\p{L}+/gu) ?? []
  );
}

const examples = tests.map(({ markdown, number }) => ({ number, markdown: markdown.replaceAll('→', '\t') }));
const hasHtml = ({ markdown }) => /<[a-z/!?]/i.test(markdown) && !/<[a-z][\w+.-]*[:@]/i.test(markdown);
/** A heading starts a section, which is read alone, so it leaves its quotation or list. */
const nestsHeading = ({ markdown }) => /<(blockquote|li)><h\d/.test(meaningOf(markdown));

test('the twin of each CommonMark example means what its source means', () => {
  const plain = examples.filter((example) => !hasHtml(example) && !nestsHeading(example));
  expect(plain.length).toBeGreaterThan(530);
  expect(plain.filter(({ markdown }) => meaningOf(twinOf(markdown)) !== meaningOf(markdown))).toEqual([]);
});

test('the twin of each other example has every word that a browser would show', () => {
  const lacks = ({ markdown }) => wordsOf(markdown).some((word) => !wordsOf(twinOf(markdown)).includes(word));
  expect(examples.filter((example) => (hasHtml(example) || nestsHeading(example)) && lacks(example))).toEqual([]);
});

test.each([
  ['## `__init__` and `*args`', '## `__init__` and `*args`'],
  ['## See [the rates](rates.md)', '## See [the rates](rates.md)'],
  ['Logs are in /var/<service name>/logs, as List<Entry>.', 'Logs are in /var/<service name>/logs, as List<Entry>.'],
  ['| a   | b   |\n|:---|---:|\n| `x \\| y` | z |', '| a | b |\n| :- | -: |\n| `x \\| y` | z |'],
  ['<div align="center"><b>Bold</b> *stars*</div>', '<b>Bold</b> \\*stars\\*'],
  ['<ul><li>One</li><li><a href="two.md">Two</a></li></ul>', '- One\n- [Two](two.md)'],
  ['<table><tr><td colspan="2">One</td></tr></table>', '<table>\n<tr>\n<td colspan="2">One</td>\n</tr>\n</table>'],
  ['1. First\n\n   ## Inside\n\n   1. Under it\n\n      More', '1. First\n\n## Inside\n\n1. Under it\n\n   More'],
  ['- Run:\n  ```\n  ---\n  ```', '- Run:\n  ```\n  ---\n  ```'],
  ['See www.example.com  \nand more', 'See www.example.com  \nand more'],
])('%j is written %j', (source, twin) => {
  expect(twinOf(source).trim()).toBe(twin);
});
