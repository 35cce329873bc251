import { expect, test } from 'vitest';
import { findNumbers, splitForNumbers } from './numbers.ts';
import { splitSentences } from './sentences.ts';
import { similarity } from './similarity.ts';
import { createTokenizer } from './tokenizer.ts';

test.each([
  ['1,200.50 or 1.200,50', undefined, [1200.5, 1200.5]],
  ['1.200', 'en', [1.2]],
  ['1.200', 'de', [1200]],
  ["1 200,50 and 1'200", 'fr', [1200.5, 1200]],
  ['₹1,00,000', 'en', [100_000]],
  ['two hundred and fifty, or twenty-one', undefined, [250, 21]],
  ['between twenty and five', undefined, [20, 5]],
  ['5k, 1.1 million, two dozen', 'en', [5000, 1_100_000, 24]],
  ['a couple of days in grade G2', 'en', [2]],
  ['a couple of days, the third time', undefined, [3]],
  ['fünf Nächte', 'de', [5]],
  ['三千五百円', 'ja', [3500]],
  ['十分', undefined, []],
])('the numbers of "%s" in %s', (text, lang, values) => {
  expect(findNumbers(splitForNumbers(text), lang).map(({ value }) => value)).toEqual(values);
});

test('a number keeps every reading that a writer may have meant', () => {
  const readings = (text) => new Set(findNumbers(splitForNumbers(text))[0].readings);
  expect(readings('1,200')).toEqual(new Set([1200, 1.2]));
  expect(readings('5 m')).toEqual(new Set([5e6, 5]));
  expect(readings('1.2.3')).toEqual(new Set());
});

test.each([
  [{}, ['R', 'D', 'part-time', 'VPN', 'の設定', 'G2', 'C++']],
  [{ joiners: '&', mixedScripts: true, signs: /,/ }, ['R&D', ',', 'part', 'time', 'VPNの設定', 'G2', 'C++']],
  [{ fine: true }, ['R', 'D', 'part', 'time', 'VPN', 'の', '設', '定', 'G', '2', 'C']],
])('words with %o', (options, words) => {
  const text = 'R&D, part-time VPNの設定 G2 C++';
  expect(createTokenizer(options)(text).map(({ start, end }) => text.slice(start, end))).toEqual(words);
});

test.each([
  [['Call the API.', 'It costs 20%.', 'Why?']],
  [['The U.S. Senate met on Jan. 5, e.g. Monday.', 'It paid approx. $5.']],
  [['Ab dem 1. März gilt es.']],
  [['신청합니다.', '승인됩니다.']],
])('sentences: %j', (sentences) => {
  expect(splitSentences(sentences.join(' '))).toEqual(sentences);
});

test('a typed question needs no capitals, and CJK no spaces', () => {
  expect(splitSentences('i moved. can i claim?', { casual: true })).toEqual(['i moved.', 'can i claim?']);
  expect(splitSentences('申請する。承認する。')).toEqual(['申請する。', '承認する。']);
});

test('similarity runs from 0 to 1', () => {
  const score = (a, b) => similarity(new Set(a), new Set(b));
  expect([score('ab', 'ab'), score('ab', 'bc'), score('ab', 'cd'), score('', '')]).toEqual([1, 0.5, 0, 0]);
});
