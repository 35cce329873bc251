import { expect, test } from 'vitest';
import { mapOf } from '../../../testing/fixtures.ts';
import { HANDBOOK, page } from '../../../testing/walk.ts';
import { route } from '../route.ts';

const map = await mapOf(HANDBOOK);
const routed = async (question) => {
  const { results, ask } = await route(map, question, { asOf: '2027-06-01' });
  return { ids: results.map(({ id }) => id).filter((id) => id.includes('remote')), ask };
};

test.each(['what was the previous remote work rule?', 'remote work policy 2025', 'the 2024 remote work policy'])(
  '"%s" lists the earlier revision too, and asks for the date',
  async (question) => {
    expect(await routed(question)).toEqual({
      ids: ['people/remote', 'people/remote-2024'],
      ask: 'Which date is the question about?',
    });
  },
);

test.each([
  'remote work policy 2027',
  'remote work with my old laptop',
  'I joined in 2024. Remote work?',
  'remote work for 2025 hours',
])('"%s" gets the revision in force alone', async (question) => {
  expect(await routed(question)).toEqual({ ids: ['people/remote'], ask: undefined });
});

test('in a decision table, only the earlier revisions of the same case are listed', async () => {
  const merged = page({ title: 'Stipend', supersedes: ['ca', 'pt'], effective: '2026-01-01' });
  const table = await mapOf({ ...HANDBOOK, 'people/stipend/all.md': merged });
  const { outcome, results } = await route(table, 'the previous stipend policy in Canada', { asOf: '2027-06-01' });
  expect([outcome, results.map(({ id }) => id).filter((id) => id.startsWith('people/stipend/'))]).toEqual([
    'ambiguous',
    ['people/stipend/all', 'people/stipend/ca'],
  ]);
});

test("a table's row says what its cases are about", async () => {
  const { results } = await route(map, 'equipment stipend', { asOf: '2027-06-01' });
  expect(results[0].notes).toContain('One case is "Canadian stipend".');
});
