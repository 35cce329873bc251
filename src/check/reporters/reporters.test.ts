import { expect, test } from 'vitest';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { corpusOf } from '../../testing/fixtures.ts';
import { checkCorpus } from '../check.ts';
import { codeFrame } from './frame.ts';
import { reportGithub } from './github.ts';
import { reportSarif } from './sarif.ts';
import { reportText } from './text.ts';

const WARNING: Diagnostic = {
  rule: 'broken-link',
  severity: 'warning',
  file: 'a, b/100%.md',
  line: 2,
  column: 3,
  message: '50%\n::error::forged\u001b[2J',
  hint: 'Mend it.',
};
const ERROR: Diagnostic = { ...WARNING, rule: 'mdx', severity: 'error', file: 'c.mdx', message: 'Bad.' };

test('500 drafted lines give a short summary and a next step, and hide no error', async () => {
  const pages = Array.from({ length: 500 }, (_, n) => [`area-${n % 20}/page-${n}.md`, `Subject ${n}.`]);
  const corpus = corpusOf({ ...Object.fromEntries(pages), 'area-1/bad.mdx': 'In <5ms.' });
  const diagnostics = await checkCorpus(corpus);
  const text = reportText(diagnostics, corpus.sources, { dir: 'docs' });
  expect(text.split('\n').length).toBeLessThan(30);
  expect(text).toMatch(/ 520 {2}drafted-line/);
  expect(text).toContain('--> docs/area-1/bad.mdx:1:4');
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning');
  expect(reportText(warnings, corpus.sources, { dir: 'docs' })).toMatch(/Next: .*`fingerpost suggest docs`/);
  expect(reportText(warnings, corpus.sources, { all: true }).match(/^warning/gm)).toHaveLength(520);
});

test('the brief form shows errors and counts warnings', () => {
  expect(reportText([WARNING, ERROR], { texts: new Map() }, { brief: true, dir: 'my docs' })).toMatchInlineSnapshot(`
    "error[mdx]: Bad.
     --> my docs/c.mdx
      = hint: Mend it.

    Found 1 error and 1 warning (broken-link 1). To read the warnings: fingerpost check "my docs"
    "
  `);
});

test('a frame marks the place under wide characters, and in the middle of a long line', () => {
  expect(codeFrame('경비 [a](b) c', { line: 1, column: 4 })[2]).toBe('  |      ^^^^^^');
  const [, source = '', marks = ''] = codeFrame(`${'x '.repeat(500)}[a](b) ${'y '.repeat(500)}`, {
    line: 1,
    column: 1001,
  });
  expect([source.length < 120, source.indexOf('[a]')]).toEqual([true, marks.indexOf('^')]);
});

test("GitHub annotations lead with errors, and an author's text cannot forge one", () => {
  expect(reportGithub([WARNING, ERROR], 'docs').split('\n')).toEqual([
    '::error file=docs/c.mdx,line=2,col=3,title=fingerpost mdx::Bad.%0AMend it.',
    '::warning file=docs/a%2C b/100%25.md,line=2,col=3,title=fingerpost broken-link::50%25%0A::error::forged\ufffd[2J%0AMend it.',
    '',
  ]);
});

test('SARIF ties each result to its rule and to an escaped path', () => {
  const { version, runs } = JSON.parse(reportSarif([WARNING], 'docs', '1.0.0'));
  const [{ ruleIndex, level, locations }] = runs[0].results;
  expect([version, level, runs[0].tool.driver.rules[ruleIndex].id]).toEqual(['2.1.0', 'warning', 'broken-link']);
  expect(locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: 'docs/a%2C%20b/100%25.md' },
    region: { startLine: 2, startColumn: 3 },
  });
});
