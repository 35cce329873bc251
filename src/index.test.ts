import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as library from './index.ts';
import * as query from './query/index.ts';
import { folderOf } from './testing/fixtures.ts';

test('the exports are the promised ones', () => {
  const reading = ['FingerpostError', 'openMap', 'route', 'today', 'urlReader', 'walkerOf'];
  expect(Object.keys(query).sort()).toEqual(reading);
  expect(Object.keys(library).sort()).toEqual([...reading, 'build', 'check', 'folderReader'].sort());
});

test('a built map can be opened and asked', async () => {
  const out = join(folderOf(), 'out');
  const dir = folderOf({
    'travel/visas.md': '# Visas\n\nApply early.',
    'travel/trains.md': '# Trains\n\nBook a seat.',
  });
  const { manifest } = await library.build(dir, { out, site: false });
  const map = await library.openMap(library.folderReader(out));
  expect(map.manifest).toEqual(manifest);
  expect((await library.route(map, 'book a seat', { asOf: '2026-01-01' })).results[0].id).toBe('travel/trains');
});

test('an error in content is a diagnostic, and nothing is built', async () => {
  const out = join(folderOf(), 'out');
  const dir = folderOf({ 'travel/visas.md': '---\neffective: 2026-02-30\n---\nApply early.' });
  const diagnostics = await library.check(dir);
  expect(diagnostics).toContainEqual(expect.objectContaining({ severity: 'error', file: 'travel/visas.md', line: 2 }));
  expect(await library.build(dir, { out })).toEqual({ diagnostics });
  expect(existsSync(out)).toBe(false);
});
