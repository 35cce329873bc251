import { expect, test } from 'vitest';
import { checkCorpus } from '../../check/check.ts';
import { route } from '../../query/router/route.ts';
import { corpusOf, mapOf, sourcesOf } from '../../testing/fixtures.ts';
import { decide } from '../edit/decide.ts';
import { Workspace } from '../edit/workspace.ts';
import { formatChangeSet, parseChangeSet } from '../set/parse.ts';
import { survey } from './survey.ts';

const rule = (title, amount) =>
  `# ${title}\n\nThe ${title} is paid with your salary each month. It comes to ${amount}, before tax.`;
const FILES = {
  'us/leave.md': '# Parental leave\n\nTwelve weeks, through the insurer.',
  'canada/leave.md': '# Parental leave\n\nA year, through the province.',
  'pay/phone-2024.md': rule('phone allowance', 20),
  'pay/phone.md': rule('phone allowance', 30),
  'pay/bikes.md': '# Bicycles\n\nThis policy has been replaced by [the travel card](card.md).',
  'pay/card.md': '# Travel card\n\nAsk the office. This page may one day replace [the phone allowance](phone.md).',
  'it/setup.md': '# Setup\n\nGet a laptop.\n\n## On Windows\n\nRun the installer.\n\n## On macOS\n\nUse Homebrew.',
  'blog/report-2023.md': rule('annual report', 1),
  'blog/report-2024.md': rule('annual report', 2),
  'about/contact-us.md': '# Contact us\n\nWrite to the office.',
};

test('groups are found by paths, headings, years and sentences, with what separates them', async () => {
  const { groups, work } = await survey(corpusOf(FILES));
  expect(groups.map(({ separator, ids }) => `${separator}: ${ids}`)).toEqual([
    '"replaced by": pay/bikes,pay/card',
    'a year: pay/phone-2024,pay/phone',
    'country: canada/leave,us/leave',
    'nothing that was found: blog/report-2023,blog/report-2024',
    'platform: it/setup#on-windows,it/setup#on-macos',
  ]);
  expect(work.map(({ harm }) => harm)).toEqual(work.map(({ harm }) => harm).toSorted((a, b) => b - a));
});

test('its change set applies unedited, routes by what it declares, and leaves nothing to declare', async () => {
  const workspace = new Workspace(sourcesOf(FILES));
  const { set } = parseChangeSet('survey.yaml', formatChangeSet((await survey(corpusOf(FILES))).set));
  for (const decision of set.decisions) decide(workspace, decision);
  const files = Object.fromEntries(workspace.texts);
  expect((await checkCorpus(corpusOf(files))).filter(({ severity }) => severity === 'error')).toEqual([]);
  expect((await survey(corpusOf(files))).set).toBeUndefined();

  const map = await mapOf(files);
  const ask = (question) => route(map, question, { asOf: '2026-06-01', passages: true });
  expect((await ask('parental leave in Canada')).results[0].id).toBe('canada/leave');
  expect((await ask('parental leave for Americans')).results[0].id).toBe('us/leave');
  expect((await ask('how long is parental leave?')).ask).toBe('Which country applies?');
  expect((await ask('phone allowance')).results[0].id).toBe('pay/phone');
  expect(JSON.stringify((await ask('laptop setup on a Mac')).results[0].passage)).toMatch(/^(?!.*installer).*Homebrew/);
});
