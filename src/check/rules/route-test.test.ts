import { expect, test } from 'vitest';
import { corpusOf } from '../../testing/fixtures.ts';
import { routeTest } from './route-test.ts';

const pages = {
  'money/taxis.md': '# Taxi fares\n\nA taxi home after ten is paid for.',
  'money/trains.md': '# Trains\n\nStandard class, and no taxi to the station.',
  'money/secret.md': '---\naudience: [staff]\n---\n\n# Bonuses',
};
const findings = async (questions, options, file = 'questions.yaml') => [
  ...(await routeTest.check(corpusOf({ ...pages, [file]: questions }, options))),
];

test.each([
  [
    '{question: taxi fares, gold: money/secret}',
    'does not find `money/secret`. The router (ranked, match) gave `money/taxis`',
  ],
  ['{question: taxi fares, gold: money/trains, not: money/taxis}', '`money/taxis` must not come first'],
  ['{question: taxi fares, gold: []}', 'has no answer in the map, but got a match'],
  ['{question: taxi fares, gold: [money/taxis, money/secret], needs: all}', 'does not find `money/secret`'],
  ['{question: taxi fares, gold: money/taxi}', '`money/taxi`, which is not in the map'],
])('%s fails', async (question, message) => {
  expect(await findings(`- {question: trains, gold: money/trains}\n- ${question}`)).toMatchObject([
    { file: 'questions.yaml', line: 2, message: expect.stringContaining(message) },
  ]);
});

test('a finding names the file that the question is in', async () => {
  expect(await findings('{"question": "taxi fares", "gold": []}', {}, 'questions.jsonl')).toMatchObject([
    { file: 'questions.jsonl', line: 1 },
  ]);
});

test("a question for another audience's page is passed over", async () => {
  expect(await findings('- {question: bonuses, gold: money/secret}', { audience: 'public' })).toEqual([]);
});
