import { expect, test } from 'vitest';
import { de } from './de.ts';
import { directionOfLanguage, directionOfText } from './direction.ts';
import { en } from './en.ts';
import { ja } from './ja.ts';
import { ko } from './ko.ts';
import { loadWording } from './wording.ts';

test.each(Object.entries({ de, ja, ko }))('%s has every label, with the same blanks', (_, labels) => {
  const blanks = (table) => Object.entries(table).map(([key, text]) => [key, new Set(text.match(/\{\w+\}/g))]);
  expect(blanks(labels)).toEqual(blanks(en));
});

test('counts and dates follow the language, and one with no table gets English words', async () => {
  const [german, english] = await Promise.all([loadWording('de_AT'), loadWording('xx')]);
  expect(german.say('documents', { n: 1 })).toBe('1 Dokument');
  expect(german.day('2026-03-01')).toBe('01.03.2026');
  expect(english.say('documents', { n: 1200 })).toBe('1,200 documents');
  expect(english.period({ from: '2026-03-01' })).toBe('from 1 Mar 2026');
});

test('direction comes from the language, or from most of the letters', () => {
  expect([directionOfLanguage('ar-EG'), directionOfLanguage('de')]).toEqual(['rtl', 'ltr']);
  expect([directionOfText('Astro إطار عمل للمواقع'), directionOfText('The word إجازة means leave')]).toEqual([
    'rtl',
    'ltr',
  ]);
});
