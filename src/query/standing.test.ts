import { expect, test } from 'vitest';
import { mapOf } from '../testing/fixtures.ts';
import { standingOn } from './standing.ts';
import { documentText } from './text/document.ts';
import { nodeText } from './text/node.ts';

const page = (...keys) => `---\n${keys.join('\n')}\n---\n\nText.\n\n## Limit\n\nTen.\n\n### Abroad\n\nTwenty.`;

const map = await mapOf({
  'a/first.md': page('effective: 2020-01-01'),
  'a/second.md': page('effective: 2022-01-01', 'supersedes: first'),
  'a/third.md': page('effective: 2030-01-01', 'supersedes: second'),
  'a/lapsed.md': page('expires: 2021-06-30'),
  'a/outdated.md': page('outdated: true'),
  'a/argued.md': page('reviews: [{section: Limit, state: disputed, note: Finance says twelve.}]'),
  'b/root.md': page(),
  'b/left.md': page('supersedes: root'),
  'b/right.md': page('supersedes: root'),
  'b/other.md': page(),
  'c/merged.md': page('supersedes: [b/right, b/other]'),
});
const firstLine = async (id, date) => (await nodeText(map, id, { date })).split('\n')[0];

test.each([
  ['a/second', '2022-01-01', '# Second'],
  ['a/first', '2021-12-31', '# First'],
  [
    'a/first',
    '2022-01-01',
    'REPLACED: this text was replaced by `a/second` from 2022-01-01. In force on 2022-01-01: `a/second`.',
  ],
  [
    'a/first',
    '2031-01-01',
    'REPLACED: this text was replaced by `a/second` from 2022-01-01. In force on 2031-01-01: `a/third`.',
  ],
  [
    'a/third',
    '2025-01-01',
    'NOT YET IN FORCE: this text takes effect on 2030-01-01. In force on 2025-01-01: `a/second`.',
  ],
  [
    'a/first',
    '2019-12-31',
    'NOT YET IN FORCE: this text takes effect on 2020-01-01. No revision was in force on 2019-12-31.',
  ],
  [
    'a/lapsed',
    '2021-07-01',
    'EXPIRED: this text was in force through 2021-06-30. No revision was in force on 2021-07-01.',
  ],
  ['a/outdated', '2025-01-01', 'OUTDATED: this text is no longer in force. No revision was in force on 2025-01-01.'],
])('%s on %s opens with: %s', async (id, date, line) => {
  expect(await firstLine(id, date)).toBe(line);
});

test('forks and merges lead to every successor that is current', async () => {
  const current = async (id) => (await standingOn(map, await map.row(id), '2025-01-01')).current;
  expect(await current('b/root')).toEqual(['b/left', 'c/merged']);
  expect(await current('b/other')).toEqual(['c/merged']);
});

test('a table has a row for the revision in force, and names the others', async () => {
  const text = await nodeText(map, 'a', { date: '2025-01-01' });
  expect(text.match(/^- `a\/(first|second|third)`/gm)).toEqual(['- `a/second`']);
  expect(text).toMatch(/`a\/first`.*from 2020-01-01 through 2021-12-31.*`a\/third`.*not yet in force/);
  expect(await nodeText(map, 'a', { date: '2019-01-01' })).toContain('No revision was in force on 2019-01-01.');
  expect(await nodeText(map, 'b', { date: '2025-01-01' })).toMatch(
    /- `b\/other`.*no longer in force.*\n {2}Either `c\/merged` or an earlier revision was in force on 2025-01-01/,
  );
});

test('a dispute shows on the row, and with any part of its section', async () => {
  expect(await nodeText(map, 'a')).toMatch(/- `a\/argued`.*1 disputed section/);
  for (const section of [undefined, 'Limit', '#abroad']) {
    expect(await documentText(map, await map.row('a/argued'), { section })).toContain('DISPUTED: Finance says twelve.');
  }
});

test('a revision of some cases is never said to be stood in for by one that holds only the others', async () => {
  const table = await mapOf({
    'pay/index.md': page('conditions: {country: {ask: Where?, values: {us: [USA], ca: [Canada]}}}'),
    'pay/all.md': page('effective: 2020-01-01', 'applies_to: {country: [us, ca]}'),
    'pay/us.md': page('effective: 2022-01-01', 'expires: 2024-12-31', 'supersedes: all', 'applies_to: {country: us}'),
    'pay/us-next.md': page('effective: 2028-01-01', 'supersedes: us'),
  });
  const current = async (id, day) => (await standingOn(table, await table.row(id), day)).current;
  expect(await current('pay/us', '2025-06-01')).toEqual([]);
  expect(await current('pay/us-next', '2025-06-01')).toEqual([]);
  expect(await current('pay/us-next', '2023-06-01')).toEqual(['pay/us']);
  expect(await current('pay/us-next', '2021-06-01')).toEqual(['pay/all']);
});
