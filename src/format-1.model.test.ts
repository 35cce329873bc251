import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from './testing/fixtures.ts';

test('the stored vectors find a page that its words do not', async () => {
  const ask = async (folder) => {
    const map = join(import.meta.dirname, '../fixtures', folder, 'map');
    return JSON.parse((await runCli(['route', map, 'reserve a worktable', '--json'])).stdout);
  };
  const { outcome, results, notes } = await ask('format-1-embeddings');
  expect([outcome, results[0].id, notes]).toEqual(['ambiguous', 'workshop/benches', []]);
  expect((await ask('format-1')).outcome).toBe('none');
});
