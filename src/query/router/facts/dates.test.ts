import { expect, test } from 'vitest';
import { readDates } from './dates.ts';

const today = '2026-01-20';

test.each([
  ['as of 2024-06-30?', '2024-06-30', '2024-06-30'],
  ['on 3rd of March, 2025', '2025-03-03', '2025-03-03'],
  ['on Sept. 9, 2021', '2021-09-09', '2021-09-09'],
  ['on 30/06/2024', '2024-06-30', '2024-06-30'],
  ['in February 2024', '2024-02-01', '2024-02-29'],
  ['in 2023 it was', '2023-01-01', '2023-12-31'],
  ['before March 2025', '2025-02-28', '2025-02-28'],
  ['last month', '2025-12-01', '2025-12-31'],
  ['last March', '2025-03-01', '2025-03-31'],
  ['last January', '2025-01-01', '2025-01-31'],
  ['in Q1 2025', '2025-01-01', '2025-03-31'],
  ['in the third quarter of 2024?', '2024-07-01', '2024-09-30'],
  ['between 2023 and 2024?', '2023-01-01', '2024-12-31'],
  ['two years ago', '2024-01-01', '2024-01-31'],
  ['in May 2024, and now', '2024-05-01', today],
  ['am 3. März 2025', '2025-03-03', '2025-03-03', 'de'],
  ['am 03.04.2025', '2025-04-03', '2025-04-03', 'de'],
  ['en marzo de 2025', '2025-03-01', '2025-03-31', 'es'],
  ['2025年3月の規定', '2025-03-01', '2025-03-31', 'ja'],
])('%s', async (question, first, last, code = 'en') => {
  expect((await readDates(question, code, today)).date).toMatchObject({ first, last });
});

test.each([
  'for 2000 euros',
  'between 1950 and 2000 euros',
  'the Q1 2026 report',
  'the last may apply',
  'PEP 2026',
  'May I march?',
  'I was born in 1990',
  'form 2024-1138',
  'since March 2020',
])('%s asks about no date', async (question) => {
  expect((await readDates(question, 'en', today)).date).toBeUndefined();
});

test.each([
  ['on 03/04/2025', 'is ambiguous'],
  ['on 2025-02-30', 'not a day of the calendar'],
])('%s is not guessed', async (question, reason) => {
  const { date, note } = await readDates(question, 'en', today);
  expect([date, note]).toEqual([undefined, expect.stringContaining(reason)]);
});
