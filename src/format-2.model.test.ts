import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from './testing/fixtures.ts';

test('the stored vectors suggest a page that the map without them does not', async () => {
  const ask = async (folder) => {
    const map = join(import.meta.dirname, '../fixtures', folder, 'map');
    return JSON.parse((await runCli(['route', map, 'leftover mud', '--json'])).stdout);
  };
  const { outcome, results } = await ask('format-2-embeddings');
  expect([results[0].id, outcome === 'none']).toEqual(['studio/en/clay', false]);
  expect((await ask('format-2')).outcome).toBe('none');
});
