import { expect, test } from 'vitest';
import { loadLanguage } from '../../../text/language.ts';
import { readConditions } from './conditions.ts';

const words = (name, values) => ({
  name,
  ask: '',
  unit: [],
  values: Object.entries(values).map(([code, words]) => ({ code, words })),
});
const ranges = (name, unit, values) => ({
  name,
  ask: '',
  unit,
  values: Object.entries(values).map(([code, range]) => ({ code, words: [], range })),
});
const axes = [
  words('grade', { g1: ['intern', 'インターン', 'Praktikant'], g2: ['manager'], g3: ['senior manager'] }),
  words('country', { US: ['United States'], IT: ['Italy'], uk: ['Britain'] }),
  words('band', { A: [], B: [] }),
  words('tier', { 1: [], 2: [] }),
  ranges('stay', ['night', 'nights', 'Nächte', '泊'], { s1: { max: 3 }, s2: { over: 3, under: 15 }, s3: { min: 15 } }),
  ranges('price', ['euro'], { p1: { under: 1000 }, p2: { min: 1000, max: 5000 }, p3: { over: 5000 } }),
];

async function read(question, lang = 'en') {
  const { settled, doubts } = readConditions(question, axes, await loadLanguage(lang));
  return [...settled.map(({ code }) => code), ...doubts.map(({ axis }) => `${axis.name}?`)].join(' ');
}

test.each([
  ["an intern's trip", 'g1'],
  ['two interns', 'g1'],
  ['an international trip', ''],
  ['a senior manager', 'g3'],
  ['G2 in the UK', 'g2 uk'],
  ["I'm not an intern", 'grade?'],
  ['I don’t work as a manager', 'grade?'],
  ['neither an intern nor a manager', 'grade?'],
  ['I used to be an intern, now a manager', 'g2'],
  ['not an intern going to Italy', 'IT grade?'],
  ["I'm not sure what an intern gets", 'g1'],
  ['my manager is sending an intern', 'grade?'],
  ['outside the US', 'country?'],
  ['tell us what it costs', ''],
  ['TELL US WHAT IT COSTS', ''],
  ['US staff', 'US'],
  ['staff in the U.S. office', 'US'],
  ['for two weeks and a half', 's3'],
  ['I live in the us', 'US'],
  ['A trip for a week', 's2'],
  ['band a, tier 2', 'A 2'],
  ['2 of them', ''],
  ['3 nights', 's1'],
  ['a 4-night stay', 's2'],
  ['fourteen nights', 's2'],
  ['twenty-one nights', 's3'],
  ['a couple of nights', 's1'],
  ['three weeks', 's3'],
  ['3 days', ''],
  ['at 140 a night', ''],
  ['more than 14 nights', 's3'],
  ['more than 3 nights', 'stay?'],
  ['no more than 3 nights', 's1'],
  ['2-5 nights', 'stay?'],
  ['between 5 and 7 nights', 's2'],
  ['2 or 20 nights', 'stay?'],
  ['€1,000', 'p2'],
  ['999.50 euros', 'p1'],
  ['EUR 6k', 'p3'],
  ['two thousand five hundred and fifty euros', 'p2'],
  ['$2,000', 'price?'],
  ['€2m', 'p3'],
  ['<€1000', 'p1'],
  ['50,000 yen', 'price?'],
  ['>3 nights', 'stay?'],
  ['2 weeks and 3 nights', 's3'],
  ['I stopped being an intern', 'grade?'],
  ['we are left waiting for an intern grant as an intern', 'g1'],
  ['under 1000 euros', 'p1'],
])('%s', async (question, expected) => {
  expect(await read(question)).toBe(expected);
});

test.each([
  ['de', 'Praktikanten, zwölf Nächte, 1.500 Euro', 'g1 s2 p2'],
  ['de', 'Ich bin kein Praktikant', 'grade?'],
  ['ja', 'インターンが二十泊します', 'g1 s3'],
  ['ja', 'インターンではないです', 'grade?'],
])('%s: %s', async (lang, question, expected) => {
  expect(await read(question, lang)).toBe(expected);
});
