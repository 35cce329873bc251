import { expect, test } from 'vitest';
import { corpusOf, mapOf } from '../testing/fixtures.ts';
import { begin, page } from '../testing/walk.ts';
import { route } from './router/route.ts';
import { nodeText } from './text/node.ts';
import { walkerOf } from './walk/walker.ts';

const conditions = { country: { ask: 'Where?', values: { ca: ['Canada'], pt: ['Portugal'] } } };
const files = {
  'old/index.md': page({}),
  'old/taxi.md': page({ use_when: 'taxi fares' }, 'Taxi fares are refunded. Keep the receipt for taxi fares.'),
  'old/deep/hotel.md': page({}),
  'old/early.md': page({ expires: '2020-06-30' }),
  'old/meals.md': page({}),
  'new/index.md': page({ effective: '2024-01-01', supersedes: 'old' }),
  'new/cabs.md': page({}, 'Taxi fares are capped.'),
  'new/meals.md': page({ supersedes: 'old/meals' }),
  'pilot/index.md': page({ expires: '2022-12-31', conditions }),
  'pilot/ca.md': page({ applies_to: { country: 'ca' } }),
  'pilot/pt.md': page({ applies_to: { country: 'pt' } }),
  'gone/index.md': page({ outdated: true }),
  'gone/fax.md': page({}),
  'kept/index.md': page({ effective: '2030-01-01', supersedes: 'kept/introduction' }),
  'kept/introduction.md': page({}),
  'kept/rule.md': page({}),
  'undated/first.md': page({ title: 'Parking permits' }, 'Permits cost ten.'),
  'undated/second.md': page({ title: 'Parking permits', supersedes: 'first' }, 'Permits cost twenty.'),
};
const map = await mapOf(files);
const opening = async (id, date) => (await nodeText(map, id, { date })).split('\n')[0];
const REPLACED =
  'REPLACED: this text is in the area `old`, which was replaced by `new` from 2024-01-01. In force on 2025-01-01: `new`.';

test.each([
  ['old/taxi', '2023-12-31', '# Taxi'],
  ['old/taxi', '2025-01-01', REPLACED],
  ['old/deep', '2025-01-01', REPLACED],
  ['old/deep/hotel', '2025-01-01', REPLACED],
  [
    'old/early',
    '2025-01-01',
    'EXPIRED: this text was in force through 2020-06-30. No revision was in force on 2025-01-01.',
  ],
  ['old/meals', '2023-01-01', '# Meals'],
  [
    'old/meals',
    '2025-01-01',
    'REPLACED: this text was replaced by `new/meals` from 2024-01-01. In force on 2025-01-01: `new/meals`.',
  ],
  [
    'new/cabs',
    '2023-01-01',
    'NOT YET IN FORCE: this text is in the area `new`, which takes effect on 2024-01-01. In force on 2023-01-01: `old`.',
  ],
  [
    'pilot/ca',
    '2023-01-01',
    'EXPIRED: this text is in the area `pilot`, which was in force through 2022-12-31. No revision was in force on 2023-01-01.',
  ],
  [
    'gone/fax',
    '2023-01-01',
    'OUTDATED: this text is in the area `gone`, which is no longer in force. No revision was in force on 2023-01-01.',
  ],
  ['kept/rule', '2025-01-01', '# Rule'],
  [
    'old/taxi',
    undefined,
    'CHECK THE DATE: this text is in force through 2023-12-31. It ends with its area `old`, which is replaced by `new` from 2024-01-01.',
  ],
  ['gone/fax', undefined, 'OUTDATED: this text is no longer in force. It ends with its area `gone`.'],
])('beneath a dated area, %s on %s opens with: %s', async (id, date, line) => {
  expect(await opening(id, date)).toBe(line);
});

test("an expired area's decision table answers for no later day, and is not reported as having gaps", async () => {
  const walk = await begin(walkerOf(map));
  const text = await walk.text('table', { ids: ['pilot'], facts: { country: 'Canada' } });
  expect(text).toContain('No revision was in force on 2026-06-01 for that case.');
  expect(corpusOf(files).problems).toEqual([]);
});

test('the router puts the area in force first, and says why the other page is not', async () => {
  const { outcome, results } = await route(map, 'Are taxi fares refunded?', { asOf: '2025-01-01' });
  expect([outcome, ...results.slice(0, 2).map(({ id }) => id)]).toEqual(['ambiguous', 'new/cabs', 'old/taxi']);
  expect(results[1].notes).toEqual(['Not in force on 2025-01-01, since its area old is not. See new.']);
});

test('an undated successor is a clear fit today, and for no past date', async () => {
  const ask = (question, asOf) => route(map, question, { asOf, today: '2026-06-01' });
  expect(await ask('parking permits', '2026-06-01')).toMatchObject({ outcome: 'match' });
  for (const past of [
    await ask('parking permits', '2019-05-01'),
    await ask('parking permits in May 2019', '2026-06-01'),
  ]) {
    expect(past.outcome).toBe('ambiguous');
    expect(past.results.map(({ id }) => id).slice(0, 2)).toEqual(['undated/second', 'undated/first']);
    expect(past.results[0].notes.join(' ')).toContain('the date of the change is not on record');
  }
});

test.each(['undated', 'undated/first', 'undated/second'])('%s says that the date is not on record', async (id) => {
  const past = await nodeText(map, id, { date: '2019-05-01' });
  expect(past).toContain('the date of the change is not on record');
  expect(past).not.toContain('In force on 2019-05-01');
  expect(await nodeText(map, id, { date: '2999-01-01' })).not.toContain('may not have been');
});

test('a page of a long chain names only the revisions near it, and still finds the one in force', async () => {
  const revision = (year) => page({ effective: `${year}-01-01`, ...(year > 1900 && { supersedes: `r${year - 1}` }) });
  const long = await mapOf(
    Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`a/r${1900 + at}.md`, revision(1900 + at)])),
  );
  const text = await nodeText(long, 'a/r1950', { date: '2020-01-01' });
  expect(text).toContain('In force on 2020-01-01: `a/r1999`.');
  expect(text.match(/^ {2}`a\/r\d+`/gm)).toHaveLength(21);
  expect(text).toMatch(/earlier revisions.*later revisions/s);
});
