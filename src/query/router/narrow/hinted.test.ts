import { expect, test } from 'vitest';
import { mapOf } from '../../../testing/fixtures.ts';
import { HANDBOOK } from '../../../testing/walk.ts';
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
