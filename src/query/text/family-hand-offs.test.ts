import { expect, test } from 'vitest';
import { mapOf } from '../../testing/fixtures.ts';
import { page } from '../../testing/walk.ts';
import { tableText } from './table.ts';

const contractors = { when: 'You are a contractor', go: 'https://example.com/contractors' };
const map = await mapOf({
  'pay/index.md': page({ conditions: { country: { ask: 'Where?', values: { us: ['USA'], ca: ['Canada'] } } } }),
  'pay/us.md': page({
    applies_to: { country: 'us' },
    elsewhere: [contractors, { when: 'You work in Canada', go: 'pay/ca' }],
  }),
  'pay/ca-old.md': page({ applies_to: { country: 'ca' }, elsewhere: [{ when: 'You work in Quebec', go: 'pay/us' }] }),
  'pay/ca.md': page({ supersedes: 'pay/ca-old', effective: '2024-01-01', elsewhere: [contractors] }),
});
const handOffs = async (options) =>
  (await tableText(map, await map.row('pay'), options)).split('\n').filter((line) => line.includes('→'));

test('a table narrowed to one document has the hand-offs of that one alone', async () => {
  expect(await handOffs({ date: '2026-01-01', facts: { country: 'Canada' } })).toEqual([
    'Not covered here: You are a contractor → https://example.com/contractors',
  ]);
  expect(await handOffs({ date: '2023-01-01', facts: { country: 'Canada' } })).toEqual([
    'Not covered here: You work in Quebec → `pay/us`',
  ]);
});

test('a hand-off of one document does not speak for the table, and that of a replaced one is left out', async () => {
  expect(await handOffs({ date: '2026-01-01' })).toEqual([
    'Not covered here: You are a contractor → https://example.com/contractors',
    'Not covered by `pay/us`: You work in Canada → `pay/ca`',
  ]);
});
