import { describe, expect, test } from 'vitest';
import { corpusOf } from '../testing/fixtures.ts';
import { parseFile } from './file.ts';

function read(body: string, path = 'a/b.md') {
  const corpus = corpusOf({ [path]: body });
  const node = corpus.nodes.get('a/b');
  const joined = (key: 'text' | 'plain') =>
    node?.sections
      .map((section) => section[key])
      .join('\n')
      .trim();
  return { node, problems: corpus.problems, text: joined('text'), plain: joined('plain') };
}

test.each([
  'Replies take <500ms.',
  'If a <= b and b >= c.',
  'Use {region} and {{ x }} and {% include a.html %}.',
  'Lunch is at 12:45, key:value, a::b.',
  ':nosuch: at 12:45\n\n    ::: code',
  '| a | b |\n| - | - |\n| one<br>two | c \\| d |',
  'See <https://example.com/a_b>.',
  'import this\n\nexport that',
  'It costs $5, or $6 with tax.',
  '- [x] done\n- [ ] open',
  'A claim.[^1]\n\n[^1]: Its source.',
  '```html\n<!-- shown --><script>shown()</script>\n```',
  'Write `<!-- shown -->` or `[a](b.md)`.',
  '😀 *one* 경비 **two** 𠮷 `three`',
])('in .md, %j reaches the agent as written', (body) => {
  expect(read(body)).toMatchObject({ text: body, problems: [] });
});

test('a placeholder in angle brackets keeps its words', () => {
  expect(read('Run deploy <your team name> now.').text).toBe('Run deploy <your team name> now.');
});

describe('what must not show', () => {
  test.each([
    'Before <!-- SECRET --> after',
    'Before\n\n<!--\nSECRET\n\nSECRET\n-->\n\nafter',
    '<div>Before <!-- SECRET\n\nSECRET --> after</div>',
    '> Before\n> <!-- SECRET\n> SECRET -->\n> after',
    '# Before <!-- SECRET -->\n\nafter',
    '| Before <!-- SECRET --> |\n| - |\n| after |',
    'Before\n\n[//]: # (SECRET)\n\nafter',
    'Before [a <!-- SECRET -->](https://example.com) after',
    'Before after\n\n<!-- SECRET',
    'Before\n\n<script>SECRET()</script>\n\nafter',
    'Before <script>SECRET()</script> after',
    'Before <style>.SECRET {}</style> after',
    'Before <img src="https://example.com/a.png" onerror="SECRET()"> after',
    'Before [a](javascript:SECRET()) after',
    'Before <a href=" java\tscript:SECRET()">a</a> after',
  ])('%j', (body) => {
    const { node, text } = read(body);
    expect(JSON.stringify([node?.title, node?.line, node?.sections])).not.toContain('SECRET');
    expect(text).toContain('after');
  });

  test('a row of slashes in an MDX comment is read', () => {
    expect(read(`{${'/'.repeat(200)}\n1 + 1}`, 'a/b.mdx').problems).toEqual([]);
  });

  test('a comment in MDX', () => {
    expect(read('Before {/* SECRET */} after\n\n{/*\nSECRET\n*/}', 'a/b.mdx').text).toBe('Before  after');
  });
});

test('a line with a newline or a control character is one line', () => {
  const { node } = read('---\ntitle: "A\\nB"\nuse_when: "one\\n- x/y | two\\u2028three\\e"\n---\nText');
  expect(node).toMatchObject({ title: 'A B', line: 'one - x/y | two three' });
});

describe('titles', () => {
  test.each([
    ['---\ntitle: Leave\n---\n# Leave\n\nText', 'Leave', []],
    ['---\ntitle: Leave\n---\n# *leave*\n\nText', 'Leave', []],
    ['Leave\n=====\n\nText', 'Leave', []],
    ['<h1 align="center">Leave</h1>\n\nText', 'Leave', []],
    ['---\ntitle: Leave\n---\n# Holidays\n\nText', 'Leave', ['Holidays']],
    ['---\ntitle: C\n---\n# C++\n\nText', 'C', ['C++']],
    ['```sh\n# not a title\n```', 'B', []],
  ])('%j', (body, title, headings) => {
    const { node } = read(body);
    expect(node?.title).toBe(title);
    expect(node?.sections.slice(1).map(({ heading }) => heading)).toEqual(headings);
  });
});

test('every heading has its own anchor, in any script', () => {
  const headings = [
    '经费 报销',
    '経費の精算',
    '경비 정산',
    'Größe & Maß',
    'المصاريف',
    'Notes',
    'Notes',
    '???',
    'Own {#Mine}',
  ];
  const { sections } = parseFile('a.md', headings.map((heading) => `## ${heading}\n`).join('\n'));
  expect(sections.slice(1).map(({ anchor }) => anchor)).toEqual([
    '经费-报销',
    '経費の精算',
    '경비-정산',
    'größe--maß',
    'المصاريف',
    'notes',
    'notes-1',
    'section',
    'Mine',
  ]);
});

test.each([
  ['> [!NOTE]\n> Mind the gap.', '> **Note**\n>\n> Mind the gap.'],
  [':::note\nMind the gap.\n:::', '> **Note**\n>\n> Mind the gap.'],
  [':::tip[Quick]\nAt 12:45.\n:::', '> **Tip: Quick**\n>\n> At 12:45.'],
  [':::warning Read this\nMind the gap.\n:::', '> **Warning: Read this**\n>\n> Mind the gap.'],
])('the call-out %j is a quotation', (body, text) => {
  expect(read(body).text).toBe(text);
});

describe('MDX', () => {
  test.each([
    ['---\ntitle: A\n---\nOne\n\nTakes <500ms.', 6],
    ['One\n\n<Tabs>\n\nnever closed', 3],
    ['One\n\nA {1 +} sum', 3],
  ])('a syntax error in %j has its place', (body, line) => {
    expect(read(body, 'a/b.mdx').problems).toMatchObject([{ rule: 'mdx', severity: 'error', line }]);
  });

  test('the children of absent components show, and no code does', () => {
    const { text, plain } = read('import X from "x"\n\n<X title="Rates" n={1 + 1}>\n  Ten *a* day.\n</X>', 'a/b.mdx');
    expect(text).toBe('**Rates**\n\nTen *a* day.');
    expect(plain).toContain('Ten a day.');
  });

  test('a constant shows its value without being run', () => {
    expect(
      read('---\ntitle: Miles\n---\nexport const rate = 0.45\n\n{frontmatter.title}: {rate}', 'a/b.mdx').text,
    ).toBe('Miles: 0.45');
  });

  test('a draft with a syntax error does not stop the build', () => {
    expect(read('---\ndraft: true\n---\nTakes <500ms.', 'a/b.mdx').problems).toMatchObject([{ severity: 'warning' }]);
  });
});

test.each([
  ['<iframe src="https://example.com/a"></iframe>', true],
  ['# Rates\n\n[Rates](https://example.com/a)', true],
  ['https://example.com/a', true],
  ['This page has moved to <https://example.com/a>.', true],
  ['Claim within 30 days, using [the form](https://example.com/a).', false],
])('%j is a stub: %s', (body, stub) => {
  expect(read(body).node?.livesAt?.url).toBe(stub ? 'https://example.com/a' : undefined);
});

test('nesting past the limit is refused by name', () => {
  expect(read(`${'> '.repeat(5000)}deep`).problems).toMatchObject([
    { rule: 'limit', message: expect.stringContaining('200 levels') },
  ]);
});
