import { estimateTokenCount } from 'tokenx';
import { expect, test } from 'vitest';
import { mapOf } from '../testing/fixtures.ts';
import { findCode } from './look-up.ts';
import { nodeText } from './text/node.ts';

const AREA = `---
conditions:
  grade: {ask: What is your job?, values: {g1: [intern], g2: [team manager], g3: [director], g4: [partner]}}
  band: {ask: Which city?, values: {a: [Oslo], b: [São Paulo], c: [Jakarta], d: [Lima]}}
  stay: {ask: How many nights?, unit: [night, nights], values: {s1: {max: 3}, s2: {over: 3, under: 15}, s3: {min: 15, max: 2000}, s4: {over: 2000}}}
---`;
const cells = [1, 2, 3, 4].flatMap((grade) =>
  [...'abcd'].flatMap((band) => [1, 2, 3, 4].map((stay) => [`g${grade}`, band, `s${stay}`])),
);
const filesOf = (some) => ({
  'rates/index.md': AREA,
  ...Object.fromEntries(
    some.map(([grade, band, stay]) => [
      `rates/${grade}-${band}-${stay}.md`,
      `---\napplies_to: {grade: ${grade}, band: ${band}, stay: ${stay}}\n---\nThe rate.`,
    ]),
  ),
});
const map = await mapOf(filesOf(cells.slice(1)));
const table = (facts) => nodeText(map, 'rates', { date: '2026-01-01', facts });
const [{ axes }] = (await map.table(await map.row('rates'))).families;

test.each([
  [0, 'Team  Manager', 'g2'],
  [0, 'manager', undefined],
  [0, '__proto__', undefined],
  [1, 'sao paulo', 'b'],
  [2, 3, 's1'],
  [2, '15 nights', 's3'],
  [2, '2,001', 's4'],
  [2, 'S2', 's2'],
  [2, '2 weeks', undefined],
])('axis %i reads %s as %s', (axis, given, code) => {
  expect(findCode(axes[axis], given)).toBe(code);
});

test('facts in everyday words narrow the table to one row', async () => {
  expect((await table({ grade: 'team manager', band: 'Jakarta', stay: 8 })).match(/^- `[^`]+`/gm)).toEqual([
    '- `rates/g2-c-s2`',
  ]);
});

test('too few facts return only what is missing', async () => {
  const text = await table({ grade: 'director' });
  expect(['What is your job?', 'Which city?', 'How many nights?'].map((ask) => text.includes(ask))).toEqual([
    false,
    true,
    true,
  ]);
});

test('an unknown word returns the values, and a gap says so: neither gives a row', async () => {
  const [unknown, gap] = [
    await table({ grade: 'manager', band: 'a', stay: 5 }),
    await table({ grade: 'intern', band: 'Oslo', stay: 1 }),
  ];
  expect(unknown).toContain('g1 (intern); g2 (team manager); g3 (director); g4 (partner)');
  expect(gap).toContain('Not covered');
  expect(unknown + gap).not.toMatch(/^- /m);
  expect(await table()).toContain('Not covered: grade g1, band a, stay s1.');
});

test('a family of 64 costs about what its axes do', async () => {
  const whole = await nodeText(await mapOf(filesOf(cells)), 'rates', { date: '2026-01-01' });
  expect(estimateTokenCount(whole)).toBeLessThan(estimateTokenCount(AREA) * 2.5);
});

test('a boolean answers a question of yes or no', () => {
  const axis = { name: 'remote', ask: '', unit: [], values: ['yes', 'no'].map((code) => ({ code, words: [] })) };
  expect(['true', 'false', 'maybe'].map((given) => findCode(axis, given))).toEqual(['yes', 'no', undefined]);
});
