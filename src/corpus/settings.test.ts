import { expect, test } from 'vitest';
import { parseSettings } from './settings.ts';

test.each([
  ['', { lang: 'en', max_line: 300 }],
  ['# nothing yet\n', { lang: 'en' }],
  ['---\ntitle: 2026\n', { title: '2026' }],
  ['---\ntitle: 1.10\n---\n', { title: '1.10' }],
  ['```yaml\nlang: EN\n```\n', { lang: 'en' }],
  ['Lang: no', { lang: 'no' }],
  ['lang: pt_BR', { lang: 'pt-BR' }],
  ['maxLine: "200"', { max_line: 200 }],
  ['exclude: a, b', { exclude: ['a', 'b'] }],
  ['exclude: "*.{tmp,bak}.md, b"', { exclude: ['*.{tmp,bak}.md', 'b'] }],
  ['checks: {broken-link: Off, long-line: ERROR}', { checks: { 'broken-link': 'off', 'long-line': 'error' } }],
  ['checks: {a: warn, b: false, c: ignore}', { checks: { a: 'warning', b: 'off', c: 'off' } }],
  ['rules: {when: "visa, permit", go: travel}', { rules: [{ when: ['visa', 'permit'], unless: [], go: 'travel' }] }],
])('%j is read as meant', (text, settings) => {
  expect(parseSettings(text)).toMatchObject({ settings, problems: [] });
});

test.each([
  ['title: A: b', 'error', 1, 'title: "A: b"'],
  ['lang: en\nchecks:\n\ta: off', 'error', 3, '  a: off'],
  ['lang: en\nlang: de', 'error', 2, 'lang: de'],
  ['url: example.com', 'error', 1, 'https://'],
  ['checks:\n  a: loud', 'error', 2, 'error, warning, off'],
  ['max_line: lots', 'error', 1, 'digits'],
  ['- a', 'error', 1, 'keys with values'],
  ['title: A\nrepositry: https://example.com', 'warning', 2, '`repository`'],
  ['colour: red', 'warning', 1, 'The keys here are'],
])('%j is reported with its line and fix', (text, severity, line, hint) => {
  expect(parseSettings(text).problems).toMatchObject([
    { file: 'fingerpost.yaml', severity, line, hint: expect.stringContaining(hint) },
  ]);
});
