import { expect, test } from 'vitest';
import { mapOf } from '../../testing/fixtures.ts';
import { begin, HANDBOOK, page } from '../../testing/walk.ts';
import { route } from '../router/route.ts';
import { walkerOf } from './walker.ts';

const padding = (subject) => `The ${subject} is looked after by the office team, as it has been for years. `.repeat(40);
const MANUAL = `## Doors\n\n${padding('door')}\n\n## Printers\n\n${padding('paper')}

| Floor | Printer |\n|---|---|\n| First | Heron |\n| Second | Kestrel |\n\n## Plants\n\n${padding('fern')}`;
const map = await mapOf({
  ...HANDBOOK,
  'office/manual.md': page({ title: 'Building manual', expires: '2026-01-01' }, MANUAL),
  'office/us-phone.md': page({ title: 'Phone allowance (US)' }, 'The phone allowance is paid monthly.'),
  'office/canada-phone.md': page({ title: 'Phone allowance (Canada)' }, 'The phone allowance is paid monthly.'),
  'office/e1041.md': page({ title: 'Error E1041' }, 'The sync client cannot connect through the proxy.'),
  'code/coalescing.md': page({ title: 'Defaults' }, 'Write `a ?? b` for a value that may be missing.'),
  'code/chaining.md': page({ title: 'Paths' }, 'Write `a?.b` for a value that may be missing.'),
});
const start = (question, args?) => begin(walkerOf(map), { question, ...args });
const ask = (question, facts?) => route(map, question, { asOf: '2026-06-01', facts });

test('a row of a long page comes with its header, its anchor and the notice of the page', async () => {
  const { first } = await start('Which floor is the Kestrel printer on?');
  expect(first).toMatch(/NO LONGER IN FORCE|EXPIRED/i);
  expect(first).toContain('https://handbook.example.com/office/manual/#printers');
  expect(first).toMatch(/\| Floor +\| Printer +\|\n.*\n(.*Heron.*\n)?.*\| Second +\| Kestrel/);
  expect(first).not.toContain('The fern');
});

test('beside a match hop 0 has no lines, and does not say "not here" until it has', async () => {
  const { first, text } = await start('I drove my own car');
  expect(first).toContain('We pay 45p a mile.');
  expect(first).not.toMatch(/trips, driving or visas|not in this map/);
  expect(await text('start')).toMatch(/trips, driving or visas.*not in this map/s);
});

test('map_read finds within a long page', async () => {
  const text = await (await start()).text('read', { ids: ['office/manual'], query: 'Kestrel' });
  expect(text).toContain('Kestrel');
  expect(text.length).toBeLessThan(MANUAL.length / 2);
});

test.each([
  ['phone allowance in the US', undefined, 'office/us-phone'],
  ['phone allowance for Canadians', undefined, 'office/canada-phone'],
  ['phone allowance', { country: 'ca' }, 'office/canada-phone'],
  ['equipment stipend', { country: 'pt' }, 'people/stipend/pt'],
  ['what does ?? do with a missing value', undefined, 'code/coalescing'],
  ['what does ?. do with a missing value', undefined, 'code/chaining'],
  ['my automobile', undefined, 'travel/mileage'],
])('%s with %j gets %s', async (question, facts, id) => {
  const { results, ask: asked } = await ask(question, facts);
  expect([results[0].id, asked]).toEqual([id, undefined]);
});

test('twins that the question does not tell apart are asked about', async () => {
  expect(await ask('When is the phone allowance paid?')).toMatchObject({
    outcome: 'ambiguous',
    ask: expect.stringMatching(/^Which country: (US or Canada|Canada or US)\?$/),
  });
});

test('a code that the map lacks forbids a match, and is named', async () => {
  expect((await ask('The sync client cannot connect: E1041')).outcome).toBe('match');
  expect(await ask('The sync client cannot connect: E2077')).toMatchObject({
    outcome: 'ambiguous',
    notes: ['No page has "E2077".'],
  });
});

test('an ask lists its options in words', async () => {
  expect((await start('the equipment stipend')).first).toContain('Options: country: ca (Canada), pt (Portugal).');
});
