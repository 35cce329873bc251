import { expect, test } from 'vitest';
import { corpusOf, type Files } from '../testing/fixtures.ts';
import { checkCorpus } from './check.ts';
import { page } from './example.ts';

async function found(files: Files, settings = '') {
  const corpus = corpusOf({ 'fingerpost.yaml': `checks:\n  drafted-line: off\n${settings}`, ...files });
  return (await checkCorpus(corpus)).map(({ severity, rule, file }) => `${severity} ${rule} ${file}`);
}

const LINK = 'Ask the desk about [it](gone.md).';

test.each([
  ['', ['warning broken-link a/b.md']],
  ['  broken-link: error', ['error broken-link a/b.md']],
  ['  Broken_Link: off', []],
])('the setting %j sets the severity', async (setting, wanted) => {
  expect(await found({ 'a/b.md': LINK }, setting)).toEqual(wanted);
});

test('a waiver with a reason covers its own page and no other', async () => {
  const files = {
    'a/b.md': page('waive: {broken-link: The server adds it.}', LINK),
    'a/c.md': 'Go [there](gone.md) first.',
  };
  expect(await found(files, '  broken-link: error')).toEqual(['error broken-link a/c.md']);
});

test.each([
  'waive: {broken-link: }',
  'waive: {broken-link: true}',
  'waive: {broken-lnk: A reason.}',
  'waive: [broken-link]',
])('%j waives nothing, and says so', async (waiver) => {
  expect(await found({ 'a/b.md': page(waiver, LINK) })).toEqual([
    expect.stringMatching(/^warning (waiver|front-matter)/),
    'warning broken-link a/b.md',
  ]);
});

test('a waiver that is no longer needed is reported', async () => {
  expect(await found({ 'a/b.md': page('waive: {broken-link: The server adds it.}', 'Text.') })).toEqual([
    'warning waiver a/b.md',
  ]);
});

test.each([
  [
    'audience',
    {
      'a/index.md': page('audience: staff'),
      'a/b.md': page(['audience: public', 'waive: {audience: Trust me.}'], 'Text.'),
    },
  ],
  ['front-matter', { 'a/b.md': page(['draft: maybe', 'waive: {front-matter: Trust me.}'], 'Text.') }],
  ['id-collision', { 'a/b.md': 'One.', 'a/b.mdx': 'Two.' }],
  ['unbound-name', { 'a/b.mdx': 'In {region}.' }],
])('nothing switches off an error of %s', async (rule, files) => {
  for (const level of ['off', 'warning']) {
    expect(await found(files, `  ${rule}: ${level}`)).toEqual([expect.stringMatching(`^error ${rule} `)]);
  }
});

test('the warnings of such a rule can be switched off', async () => {
  const files = { 'a/b.md': page('use_wen: a', 'Text.') };
  expect([await found(files), await found(files, '  front-matter: off')]).toEqual([
    ['warning front-matter a/b.md'],
    [],
  ]);
});
