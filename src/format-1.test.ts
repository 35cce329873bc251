import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openLocation } from '../mcp/node/maps/location.ts';
import { route } from './query/router/route.ts';
import { replayWalk } from './query/walk/replay.ts';
import { decodeReplay } from './query/walk/replay-link.ts';
import { folderOf } from './testing/fixtures.ts';
import { repositoryOf } from './testing/repository.ts';
import { copyWalkLog, locateStored, output } from './testing/stored.ts';

const stored = (path) => locateStored(`format-1/${path}`);
const MAP = stored('map');
const PERIOD = 'How long may I keep a borrowed tool?';

test('the map is the one that was stored, and each page has its hash', async () => {
  const map = await openLocation(MAP);
  expect(map.manifest).toMatchObject({ format: 1, build: '6ccb9a5b1a4c955cdd41' });
  const pages = await Promise.all((await map.rows()).map((row) => map.page(row)));
  expect(pages.filter(Boolean)).toHaveLength(10);
});

test.each([
  [PERIOD, '2025-03-01', 'loans/loan-period'],
  [PERIOD, '2021-03-01', 'loans/loan-period-2020'],
  ['What is the deposit on a drill for 2 days?', '2025-03-01', 'loans/deposits/power-tools'],
  ['Can my card be suspended?', '2025-03-01', 'loans/late-returns'],
  ['ouch, my thumb', '2025-03-01', 'workshop/injuries'],
])('the map routes "%s" as of %s', async (question, day, id) => {
  const { results } = JSON.parse(await output(['route', MAP, question, '--as-of', day, '--json']));
  expect(results[0].id).toBe(id);
});

test('a stored walk goes on in the map, with its date and its trail', async () => {
  const env = copyWalkLog('format-1');
  const step = (...args) =>
    output(['walk', `tools=${MAP}`, ...args, '--walk', 'jcmpv44g22-20210301-jq9w', '--why', 'x'], env);
  expect(await step('read', 'loans/renewals')).toMatch(
    /In force on 2021-03-01: `loans\/loan-period-2020`.*fourteen days/s,
  );
  expect(await step('read', 'loans/late-returns', '--budget', '300')).toContain('counts closed days');
  expect(await step('table', 'loans/deposits', '--fact', 'tool=sander', '--fact', 'length=5')).toContain(
    'case by case',
  );
  expect(await step('table', '_topics')).toContain('Due dates');
  expect(await step('search', 'show more')).toContain('no more suggestions');
});

test('the walk log is read', async () => {
  const { walks } = JSON.parse(await output(['walks', '--json'], copyWalkLog('format-1')));
  expect(walks).toMatchObject([
    { asOf: '2021-03-01', reached: ['loans/late-returns', 'loans/loan-period'], left: ['workshop'] },
    { question: 'Do you sell timber?', reached: [] },
  ]);
});

test('the replay link takes its steps again', async () => {
  const { replay } = decodeReplay(new URL(readFileSync(stored('replay-link.txt'), 'utf8').trim()).hash);
  const steps = await replayWalk(await openLocation(MAP), replay);
  expect(steps.map(({ step, reply }) => [step.tool, reply.refused ?? false, reply.text])).toEqual([
    ['start', false, expect.stringContaining('loans/deposits/power-tools')],
    ['table', false, expect.stringContaining('workshop/benches')],
    ['table', false, expect.stringContaining('loans/deposits/power-tools')],
    ['search', false, expect.stringContaining('loans/late-returns')],
    ['read', false, expect.stringMatching(/DISPUTED.*£2.*In force on 2021-03-01/s)],
  ]);
});

test('the content builds, passes its route tests, and takes the change set', async () => {
  const { dir, commit } = repositoryOf({ 'index.md': '' });
  cpSync(stored('content'), dir, { recursive: true });
  commit('Add the content');
  expect(await output(['check', dir, '--strict', '--rule', 'route-test'])).not.toContain('route-test]');
  expect(await output(['build', dir, '--out', join(folderOf(), 'out'), '--no-site'])).toContain('7 documents');
  const patch = await output(['apply', dir, stored('change-set.yaml'), '--dry-run']);
  for (const line of ['+    state: verified', '+effective: 2026-01-01', '+aliases: [workshop/injuries]'])
    expect(patch.split('\n')).toContain(line);
});

test('a map with embeddings is searched by its words where its model is missing, and says so', async () => {
  const map = await openLocation(stored('../format-1-embeddings/map'));
  expect(map.manifest).toMatchObject({ format: 1, build: 'e246f5ffc0d7304baa09' });
  const embed = async (model) => ({ unavailable: `${model} is not here` });
  const { results, notes } = await route(map, PERIOD, { asOf: '2025-03-01', embed });
  expect(results[0].id).toBe('loans/loan-period');
  expect(notes).toEqual([expect.stringContaining('Xenova/all-MiniLM-L6-v2 is not here')]);
});

test.each([
  ['as stored', async () => stored('../format-1-audience/map')],
  [
    'built again',
    async () => {
      const out = join(folderOf(), 'out');
      await output(['build', stored('../format-1-audience/content'), '-o', out, '--no-site', '--audience', 'public']);
      return out;
    },
  ],
])("an audience's build, %s, marks what it lacks and names none of it", async (_, folder) => {
  const map = await openLocation(await folder());
  expect(map.manifest.audience).toBe('public');
  const { results } = await route(map, 'What does a ticket for a kid cost?', { asOf: '2025-03-01' });
  expect(results[0].id).toBe('visits/tickets/children');
  const steps = await replayWalk(map, {
    asOf: '2025-03-01',
    steps: [
      { tool: 'table', ids: ['visits'], why: 'x' },
      { tool: 'table', ids: ['visits/tickets'], why: 'x' },
      { tool: 'read', ids: ['visits/mooring'], why: 'x' },
    ],
  });
  const texts = steps.map(({ reply }) => reply.text);
  expect(texts).toEqual([
    expect.stringMatching(/You tend the lamp.*not available here/),
    expect.stringContaining('Not covered: visitor keeper'),
    expect.stringMatching(/REPLACED.*a revision that is not available here.*one tide/s),
  ]);
  expect(texts.join()).not.toMatch(/zephyr/i);
});
