import { expect, test } from 'vitest';
import { loadLanguage } from './language.ts';
import { splitWords } from './words.ts';

test.each([
  ['G3, W-2 and v2.0.', 'g3 w2 and v2.0'],
  ['C++ or C#', 'c++ or c#'],
  ['401(k) of 1,200', '401k of 1200'],
  ['pep-0008', 'pep8'],
  ['part-time in the U.S.', 'part time in the us'],
  ['addEventListener', 'add event listener'],
  ["Café's ＡＢＣ Straße", 'cafe abc strasse'],
  ['年假申请', '年假 假申 申请'],
])('%s', (text, words) => {
  expect(splitWords(text).join(' ')).toBe(words);
});

test('one word of megabytes is cut into short ones', () => {
  expect(new Set(splitWords('abcdefgh'.repeat(655_360)).map(({ length }) => length))).toEqual(new Set([48]));
});

test('forms of a word share a term, and stop words have none', async () => {
  const { terms } = await loadLanguage('en-GB');
  expect(terms('The children paid for organised trips')).toEqual(terms('child pays organize trip'));
  expect((await loadLanguage('xx')).terms('The trips')).toEqual(['the', 'trips']);
});
