import { expect, test } from 'vitest';
import { corpusOf } from '../testing/fixtures.ts';

const lineOf = (files, id) => {
  const { line, lineSource } = corpusOf(files).nodes.get(id);
  return `${lineSource}: ${line}`;
};

test('use_when comes before description, and its clauses make one line', () => {
  expect(lineOf({ 'a/x.md': '---\nuse_when: [Lost it., "found\\nit"]\ndescription: No\n---' }, 'a/x')).toBe(
    'use_when: Lost it; found it',
  );
  expect(lineOf({ 'a/x.md': '---\ndescription: On keys\n---\nText.' }, 'a/x')).toBe('description: On keys');
});

test('a draft is the first real sentence and the headings that other pages lack', () => {
  const page = (name) => `Beta\n\nAll about ${name}.\n\n## Abstract\n\n## Finding ${name}\n\n## Losing ${name}`;
  const files = Object.fromEntries(
    ['keys', 'pens', 'hats', 'cups', 'maps'].map((name) => [`a/${name}.md`, page(name)]),
  );
  expect(lineOf(files, 'a/keys')).toBe('drafted: All about keys. Covers: Finding keys; Losing keys');
});

test("an area's draft names its published children, and a large one's says what they are about", () => {
  expect(
    lineOf(
      {
        'a/x.md': '# Keys',
        'a/y.md': '---\ndraft: true\n---\n# Merger',
        'a/sub/index.md': '# Overview',
        'a/sub/z.md': '',
      },
      'a',
    ),
  ).toBe('drafted: Sub; Keys');
  const many = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`a/topic-number-${index}.md`, 'Text.']));
  expect(lineOf(many, 'a')).toMatch(/^drafted: 500 pages: Topic number; .{200,240}$/);
});
