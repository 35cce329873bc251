import { describe, expect, test } from 'vitest';
import { corpusOf } from '../../testing/fixtures.ts';

const page = (...keys) => `---\n${keys.join('\n')}\n---\n\nText.`;
const said = (files) =>
  corpusOf(files).problems.map(({ severity, file, line, message }) => `${severity} ${file}:${line} ${message}`);
const periods = (files) =>
  Object.fromEntries([...corpusOf(files).nodes].flatMap(([id, { period }]) => (period ? [[id, period]] : [])));

describe('revisions', () => {
  test('a fork ends its root at the earliest successor, in any area', () => {
    const files = {
      'a/root.md': page('effective: 2020-01-01'),
      'a/late.md': page('supersedes: root', 'effective: 2024-01-01'),
      'b/early.md': page('supersedes: a/root', 'effective: 2022-03-01', 'expires: 2030-06-30'),
    };
    expect(periods(files)).toEqual({
      'a/root': { from: '2020-01-01', until: '2022-02-28' },
      'a/late': { from: '2024-01-01' },
      'b/early': { from: '2022-03-01', until: '2030-06-30' },
    });
  });

  test('an undated successor replaces at every date, and a draft replaces nothing', () => {
    expect(periods({ 'a/old.md': 'Text.', 'a/new.md': page('supersedes: a/old') })).toEqual({
      'a/old': { ended: true },
      'a/new': {},
    });
    expect(periods({ 'a/old.md': 'Text.', 'a/new.md': page('supersedes: a/old', 'draft: true') })).toEqual({});
  });

  test.each([
    [
      { 'a/x.md': page('supersedes: a/y'), 'a/y.md': page('supersedes: a/x') },
      'error a/y.md:2 These revisions form a cycle: `a/y` supersedes `a/x` supersedes `a/y`.',
    ],
    [{ 'a/x.md': page('supersedes: a/x') }, 'error a/x.md:2 These revisions form a cycle: `a/x` supersedes `a/x`.'],
    [{ 'a/x.md': page('supersedes: a/gone') }, 'error a/x.md:2 It supersedes `a/gone`, which does not exist.'],
    [
      { 'a/x.md': page('effective: 2025-01-01'), 'a/y.md': page('supersedes: a/x', 'effective: 2024-01-01') },
      'error a/y.md:3 It takes effect on 2024-01-01, before `a/x` (2025-01-01), which it supersedes.',
    ],
    [
      { 'a/x.md': page('effective: 2025-01-01', 'expires: 2024-01-01') },
      'error a/x.md:3 It expires on 2024-01-01, before it takes effect on 2025-01-01.',
    ],
  ])('%o is refused', (files, message) => {
    expect(said(files)).toEqual([message]);
  });

  test('a chain of thousands is read without recursion', () => {
    const files = Array.from({ length: 6000 }, (_, index) => [
      `a/r${index}.md`,
      index < 5999 ? page(`supersedes: r${index + 1}`) : 'Text.',
    ]);
    expect(corpusOf(Object.fromEntries(files)).nodes.get('a/r0').chain.revisions.at(-1).id).toBe('a/r0');
  });
});

describe('decision tables', () => {
  const area = (...more) =>
    page(
      'conditions:',
      '  country: {values: {us: [United States], ca: [Canada]}}',
      '  grade: {values: [g1, g2]}',
      ...more,
    );
  const axis = (values) => ({
    'a/index.md': page('conditions:', '  stay:', `    values: ${values}`),
    'a/x.md': 'Text.',
  });

  test('an overlap names both documents and the cell', () => {
    const files = {
      'a/index.md': area(),
      'a/x.md': page('applies_to: {country: [us, ca]}'),
      'a/y.md': page('applies_to: {country: ca, grade: g2}'),
    };
    expect(said(files)).toEqual(['error a/y.md:2 `a/x` and `a/y` are both in force for country ca, grade g2.']);
  });

  test('families are separate tables, each with only the axes that tell its documents apart', () => {
    const files = {
      'a/index.md': area(),
      'a/us.md': page('family: Stipend', 'applies_to: {country: us}'),
      'a/ca.md': page('family: stipend', 'applies_to: {Country: Canada}'),
      'a/leave.md': page('family: leave', 'applies_to: {grade: g1}'),
    };
    expect(said(files)).toEqual(['warning a/index.md:2 The table "leave" has no document for: grade g2.']);
    const { families } = corpusOf(files).nodes.get('a');
    expect(families.map(({ name, axes, members }) => [name, axes.map((one) => one.name), members.length])).toEqual([
      ['stipend', ['country'], 2],
      ['leave', ['grade'], 1],
    ]);
  });

  test('a declared gap is no warning, and keeps its note', () => {
    const files = {
      'a/index.md': area('gaps: [{applies_to: {country: ca}, note: Ask Payroll.}]'),
      'a/us.md': page('applies_to: {country: us}'),
    };
    expect(said(files)).toEqual([]);
    expect(corpusOf(files).nodes.get('a').families[0].gaps).toEqual([
      { cells: { country: ['ca'] }, note: 'Ask Payroll.' },
    ]);
  });

  test('a case whose last document expires is a gap to come', () => {
    const files = {
      'a/index.md': area(),
      'a/us.md': page('applies_to: {country: us}'),
      'a/ca.md': page('applies_to: {country: ca}', 'expires: 2030-01-01'),
    };
    expect(said(files)).toEqual([
      'warning a/index.md:2 The table has dates with no document in force for: country ca.',
    ]);
  });

  test.each([
    [axis('{s1: [short], s2: [Short]}'), '"Short" means both `s1` and `s2`'],
    [axis('{s1: {max: 3}, s2: {min: 3}}'), 'the ranges of `s1` (up to 3) and `s2` (at least 3) overlap'],
    [axis('{s1: {over: 3, max: 3}}'), 'holds no number'],
    [axis('{s1: {from: 3}}'), 'The key `from`'],
    [{ 'a/index.md': area(), 'a/x.md': page('applies_to: {country: mx}') }, 'The axis `country` has no value `mx`'],
    [{ 'a/index.md': area(), 'a/x.md': page('applies_to: {region: us}') }, 'The table has no axis `region`'],
    [{ 'a/index.md': area(), 'b/x.md': page('applies_to: {region: us}') }, 'No area above this document declares'],
    [
      { 'b/x.md': page('applies_to: {country: us}'), 'b/y.md': page('applies_to: {country: Narnia}') },
      'no value `Narnia`',
    ],
  ])('%o is an error', (files, message) => {
    expect(said(files)).toEqual([expect.stringMatching(/^error /)]);
    expect(said(files)[0]).toContain(message);
  });

  test('ranges that only touch do not overlap', () => {
    expect(said(axis('{s1: {max: 3}, s2: {over: 3, under: 15}, s3: {min: 15}}'))).toEqual([]);
  });

  test('a grid of 100,000 cells is described by its few cases, and a larger one is refused', () => {
    const grid = (axes) => ({
      'a/index.md': page(
        'conditions:',
        ...Array.from({ length: axes }, (_, index) => `  x${index}: {values: [${[...'abcdefghij']}]}`),
      ),
      'a/one.md': page('applies_to: {x0: a, x1: a, x2: a, x3: a, x4: a}'),
    });
    expect(corpusOf(grid(5)).nodes.get('a').families[0].gaps).toHaveLength(5);
    expect(said(grid(9))).toEqual(['error a/index.md:2 The table has 1,000,000,000 cells, past the limit of 100,000.']);
  });
});

describe('hand-offs and reviews', () => {
  test('a hand-off must lead somewhere', () => {
    const files = {
      'a/x.md': page(
        'elsewhere:',
        '  - {when: abroad, go: a/y#visas}',
        '  - {when: tax, go: "https://tax.example/"}',
        '  - {when: pets, go: a/z}',
      ),
      'a/y.md': '## Visas',
    };
    expect(said(files)).toEqual(['error a/x.md:5 `elsewhere` names `a/z`, which is neither an id nor a URL.']);
    expect(
      corpusOf(files)
        .nodes.get('a/x')
        .handOffs.map(({ go }) => go.label),
    ).toEqual(['a/y#visas', 'https://tax.example/']);
  });

  test('a review whose heading is gone is flagged, and its dispute is kept', () => {
    const files = { 'a/x.md': page('reviews: [{section: Limits, state: disputed, note: Too low.}]') };
    expect(said(files)).toEqual(['warning a/x.md:2 This review is of "Limits", and the page has no such heading.']);
    expect(corpusOf(files).nodes.get('a/x').strayDisputes).toEqual(['"Limits": Too low.']);
  });
});

test('a table whose axes are on a draft page says so', () => {
  const { problems } = corpusOf({
    'a/index.md': '---\ndraft: true\nconditions: {country: {values: [us]}}\n---\n',
    'a/us.md': '---\napplies_to: {country: us}\n---\nText.',
  });
  expect(problems.map(({ hint }) => hint)).toEqual([
    expect.stringContaining('a/index.md declares them, but is a draft'),
  ]);
});

test.each([
  ['{a: {under: 10}, b: {over: 10}}', [10]],
  ['{b: {min: 5}, a: {max: 3}}', [4]],
  ['{a: {max: 3}, b: {min: 4, max: 9}}', []],
  ['{a: {max: 3}, b: {over: 3, under: 15}, c: {min: 15}}', []],
])('the ranges %s leave out %j', (values, numbers) => {
  const { problems } = corpusOf({ 'a/index.md': page(`conditions: {stay: {values: ${values}}}`) });
  expect(problems.map(({ message }) => Number(/(\d+) falls between/.exec(message)?.[1]))).toEqual(numbers);
});
