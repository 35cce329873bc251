import { describe, expect, test } from 'vitest';
import { corpusOf, type Files } from '../testing/fixtures.ts';

const pages = (...paths: string[]): Files => Object.fromEntries(paths.map((path) => [path, `Text of ${path}`]));
const shapeOf = (files: Files) =>
  [...corpusOf(files).nodes.values()].slice(1).map(({ id, kind, file }) => `${id} ${kind} ${file?.path ?? '-'}`);

describe('names', () => {
  test.each([
    ['Leave Policy.md', 'Leave Policy'],
    ['v2.0.md', 'v2.0'],
    ['café.md', 'café'],
    ['cafe\u0301.md', 'café'],
    ['경비.md'.normalize('NFD'), '경비'],
    ['C#.md', 'C#'],
    ['100%.md', '100%'],
    ['what?.md', 'what?'],
    ['LOUD.MD', 'LOUD'],
    ['long.markdown', 'long'],
    ['constructor.md', 'constructor'],
    ['__proto__.md', '__proto__'],
  ])('%s is a page that links reach', (name, id) => {
    const corpus = corpusOf({
      [`a/${name}`]: 'Text',
      'a/from.md': `See [it](${encodeURIComponent(name)}), or [it](<${name}>).`,
    });
    expect(corpus.problems).toEqual([]);
    expect(corpus.find(`A/${id.toUpperCase()}`)?.id).toBe(`a/${id}`);
    expect(corpus.nodes.get('a/from')?.targets).toEqual([0, 1].map(() => ({ kind: 'node', id: `a/${id}` })));
  });

  test.each([
    ['a/Leave.md', 'a/leave.md'],
    ['A/x.md', 'a/y.md'],
    ['a/b.md', 'a/b.mdx'],
    ['a/b.md', 'a/b/index.md'],
    ['a/café.md', 'a/cafe\u0301.md'],
    ['index.md', 'index.mdx'],
  ])('%s beside %s is an error that names both', (one, other) => {
    const [problem, ...more] = corpusOf(pages(one, other)).problems;
    expect([problem?.rule, problem?.severity, more]).toEqual(['id-collision', 'error', []]);
    expect(problem?.message).toContain(one);
    expect(problem?.message).toContain(other);
  });

  test.each(['_map/a.md', '_topics.md', 'llms.txt.md'])('%s would take a generated path', (path) => {
    expect(corpusOf(pages(path)).problems).toMatchObject([{ rule: 'id-collision', severity: 'error', file: path }]);
  });

  test.each([
    [
      ['a/README.md', 'a/index.md'],
      ['a area a/index.md', 'a/README document a/README.md'],
    ],
    [
      ['a/README.md', 'a/b.md'],
      ['a area a/README.md', 'a/b document a/b.md'],
    ],
    [
      ['slack.md', 'slack/b.md'],
      ['slack area slack.md', 'slack/b document slack/b.md'],
    ],
    [
      ['a/b/index.md', 'a/c/index.md'],
      ['a area -', 'a/b document a/b/index.md', 'a/c document a/c/index.md'],
    ],
    [
      ['a/_index.md', 'a/b.md', 'a/img/c.png'],
      ['a area a/_index.md', 'a/b document a/b.md'],
    ],
  ])('%j has its shape', (paths, shape) => {
    expect(shapeOf(pages(...paths))).toEqual(shape);
  });
});

describe('links', () => {
  const files = {
    'a/other.md': '## Part',
    'a/my file.md': 'x',
    'a/dir/index.md': 'x',
    'a/dir/x.md': 'x',
    'b/c.md': '## Part\n<a name="old"></a>',
    'a/i.png': '',
  };
  const textOf = (body: string) => corpusOf({ ...files, 'a/from.md': body }).nodes.get('a/from')?.sections[0]?.text;

  test.each([
    ['[x](other.md)', 'a/other'],
    ['[x](other.md "Title")', 'a/other'],
    ['[x](../b/c.md#part)', 'b/c#part'],
    ['[x](../b/c.md#Part)', 'b/c#part'],
    ['[x](../b/c.md#old)', 'b/c#old'],
    ['[x](..\\b\\c.md)', 'b/c'],
    ['[x](./dir/)', 'a/dir'],
    ['[x](dir/index.md)', 'a/dir'],
    ['[x](/b/c/)', 'b/c'],
    ['[x](/b/c.html?tab=1#part)', 'b/c#part'],
    ['[x](/)', 'index'],
    ['[x](other)', 'a/other'],
    ['[x](../other/)', 'a/other'],
    ['[x](my%20file.md)', 'a/my file'],
    ['[x][r]\n\n[R]: other.md', 'a/other'],
    ['[x]\n\n[x]: other.md', 'a/other'],
    ['<a href="other.md">x</a>', 'a/other'],
    ["<A HREF='other.md'>x</A>", 'a/other'],
  ])('%j gives an id', (link, id) => {
    expect(textOf(link)).toBe(id.includes(' ') ? `[x](<id:${id}>)` : `[x](id:${id})`);
  });

  test.each(['![x](i.png)', '![x](/a/i.png)', '<img src="./i.png" alt="x">', '![x][r]\n\n[r]: i.png'])(
    '%j gives the published file',
    (image) => {
      expect(textOf(image)).toBe('![x](_files/a/i.png)');
    },
  );

  test.each(['[x](gone.md)', '[x](../../outside.md)', '[x](file:///etc/hosts)'])('%j leaves only its text', (link) => {
    expect(textOf(link)).toBe('x');
  });
});

describe("other generators' keys", () => {
  test('redirect_from gives aliases, even when it lists the page itself', () => {
    const corpus = corpusOf({ 'a/b.md': '---\nredirect_from:\n  - /old/\n  - /a/b/\n---\nText' });
    expect([corpus.problems, corpus.nodes.get('a/b')?.aliases, corpus.find('old')?.id]).toEqual([[], ['old'], 'a/b']);
  });

  test('redirect_to is a hand-off', () => {
    const corpus = corpusOf({
      'a/b.md': '---\nredirect_to: /a/c/\n---',
      'a/c.md': '---\nredirect_to:\n  - https://example.com/\n---',
    });
    expect(corpus.problems).toEqual([]);
    expect(corpus.nodes.get('a/b')?.handOffs).toMatchObject([{ go: { id: 'a/c' } }]);
    expect(corpus.nodes.get('a/c')?.handOffs).toMatchObject([{ go: { url: 'https://example.com/' } }]);
  });

  test('outdated is no longer in force', () => {
    expect(corpusOf({ 'a/b.md': '---\noutdated: true\n---\nText' }).nodes.get('a/b')?.period).toEqual({ ended: true });
  });
});

test('a draft leaves nothing in the lines that are drafted around it', () => {
  const corpus = corpusOf({
    'a/b.md': '# Open\n\nText',
    'a/c.md': '---\ntitle: SECRET\ndraft: yes\n---',
    'd/e.md': '---\ndraft: true\n---',
  });
  expect([...corpus.nodes.keys()]).toEqual(['index', 'a', 'a/b']);
  expect(corpus.nodes.get('a')?.line).toBe('Open');
});

test('a decision table past the limit on cells is refused by name', () => {
  const axes = [...'abcdef'].map((name) => `  ${name}: {values: [${[...'0123456789'].map((digit) => name + digit)}]}`);
  const corpus = corpusOf({ 'a/index.md': `---\nconditions:\n${axes.join('\n')}\n---`, 'a/b.md': 'Text' });
  expect(corpus.problems).toMatchObject([{ rule: 'limit', message: expect.stringContaining('100,000') }]);
});
