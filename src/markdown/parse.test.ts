import * as fc from 'fast-check';
import type { Nodes } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { parseFile } from './file.ts';
import { NestingError } from './guards.ts';
import { parseBody } from './parse.ts';

const INLINES = [
  ...[
    'plain words',
    'Café 경비 😀',
    '*em*',
    '**strong *and* em**',
    '_under_score_',
    '`co*de`',
    '`` a`b ``',
    'a\\*b',
    '&amp; &copy;',
  ],
  ...[
    '[text](a.md)',
    '[text](<my file.md> "Title")',
    '[text](a.md#b%20c)',
    '[*ref*][r]',
    '[r]',
    '[none]',
    '![alt *x*](i.png)',
  ],
  ...[
    '<https://example.com/a>',
    '<b>',
    '</b>',
    '<!-- c -->',
    '<500ms',
    'a <= b',
    '{region}',
    '{{ x }}',
    '{% include %}',
    '12:45',
    '$5',
    'end  \nnext',
    'soft\nbreak',
  ],
];
const inline = fc
  .array(fc.constantFrom(...INLINES), { minLength: 1, maxLength: 4 })
  .map((parts) => `x ${parts.join(' ')} y`);
const prefixed = (first: string, rest: string) => (text: string) => first + text.replaceAll('\n', `\n${rest}`);
const { blocks } = fc.letrec<{ block: string; blocks: string }>((tie) => ({
  block: fc.oneof(
    { maxDepth: 3 },
    inline,
    fc.tuple(fc.integer({ min: 1, max: 6 }), inline).map(([depth, text]) => `${'#'.repeat(depth)} ${text}`),
    inline.map((text) => `${text}\n===`),
    fc.constantFrom(
      '***',
      '```js\n# not a heading\n\n[a](b)\n```',
      '~~~\n```\n~~~',
      '<div>\n*raw*\n</div>',
      '<!--\n\nhidden\n-->',
      '[r]: /b "T"',
    ),
    tie('blocks').map(prefixed('> ', '> ')),
    tie('blocks').map(prefixed('- ', '  ')),
    tie('blocks').map(prefixed('1. ', '   ')),
  ),
  blocks: fc.array(tie('block'), { minLength: 1, maxLength: 3 }).map((parts) => parts.join('\n\n')),
}));

/** All that Fingerpost reads from a tree. Links also by their offsets, since one parser finds them and the other edits them. */
function essence(node: Nodes): unknown {
  const { type, value, url, alt, depth, identifier, lang } = node as unknown as Record<string, unknown>;
  const placed = /^(link|image)/.test(node.type) ? [node.position?.start.offset, node.position?.end.offset] : undefined;
  return {
    type,
    value,
    url,
    alt,
    depth,
    identifier,
    lang: lang ?? undefined,
    placed,
    children: 'children' in node ? node.children.map(essence) : undefined,
  };
}

test('the parser that reads and the parser that edits agree', { timeout: 120_000 }, () => {
  const remark = unified().use(remarkParse);
  fc.assert(
    fc.property(blocks, (body) => {
      expect(essence(parseBody(body, 'md'))).toEqual(essence(remark.parse(body)));
    }),
    { seed: 20260301, numRuns: 400 },
  );
});

test.each(['> ', '- ', '1. ', '>'])('a line of a million %j is refused before it is parsed', (marker) => {
  expect(() => parseBody(`Text\n\n${marker.repeat(1_000_000)}x`, 'md')).toThrow(NestingError);
});

test.each(['{', '(', '[', '!'])('MDX code of a million %j is refused before it is parsed', (mark) => {
  expect(() => parseBody(`{${mark.repeat(1_000_000)}1}`, 'mdx')).toThrow(NestingError);
});

const CHAINS = [
  'a=>',
  'a?b:',
  'a=',
  'a**',
  'new ',
  'typeof ',
  '-\n',
  '!\n\n',
  'if(a,b)',
  'if(a);else ',
  'a:',
  '<a b>',
  '`${',
  "'`'+(('`'+",
];

test.each(CHAINS)('MDX code that chains %j without end is refused before it is parsed', (link) => {
  expect(() => parseBody(`{() => {${link.repeat(100_000)}1}}`, 'mdx')).toThrow(NestingError);
  expect(() => parseBody(`export const a = () => ${link.repeat(100_000)}1`, 'mdx')).toThrow(NestingError);
});

test.each(['<a>', '<>', '<a>\n'])('fifty open %j in an expression are refused, at their line', (tag) => {
  expect(() => parseBody(`\`\`\`\n{\n\`\`\`\n\n{${tag.repeat(50)}b}`, 'mdx')).toThrow(
    expect.objectContaining({ line: 5 }),
  );
});

test.each([
  ['data', `export const rows = [${'{ a: 1, b: -2 },'.repeat(5000)}];`],
  ['a drawing', `export const Icon = () => <svg>${'<path d="M1-2" x={1} />'.repeat(5000)}</svg>;`],
  ['prose after an import', `import a from './a.js'\n\n${'Why? Because: it is new!\n'.repeat(5000)}`],
  ['code that is only shown', `\`\`\`\n{${'a: <b> (\n'.repeat(5000)}\`\`\`\n\n${'`Promise<void>` '.repeat(5000)}`],
])('long but shallow MDX is read: %s', (_, body) => {
  expect(parseBody(body, 'mdx').children.length).toBeGreaterThan(0);
});

test.each(['*a_ ', '_a* '])('a million crossed %j are refused before they are parsed', (run) => {
  expect(() => parseBody(run.repeat(1_000_000), 'md')).toThrow(NestingError);
});

test('thousands of open elements are refused, but not a long table that leaves its cells open', () => {
  expect(parseFile('a.md', '<div>'.repeat(100_000)).problems).toMatchObject([{ rule: 'limit' }]);
  expect(parseFile('a.md', `<table>${'<tr><td><b>a</b><br>'.repeat(10_000)}`).problems).toEqual([]);
});

test('a long line that only looks nested is read', () => {
  expect(parseBody(`> ${'- a '.repeat(5000)}`, 'md').children).toHaveLength(1);
});
