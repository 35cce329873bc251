import { expect, onTestFinished, test } from 'vitest';
import { folderOf } from '../../src/testing/fixtures.ts';
import { serveSite } from './serve.ts';

async function serve(files, port) {
  const server = await serveSite(folderOf(files), '127.0.0.1', port);
  onTestFinished(() => void server.close());
  return server.address().port;
}

test('a busy port moves on to a free one', async () => {
  const busy = await serve({ 'index.html': 'first' }, 0);
  const port = await serve({ 'index.html': 'second' }, busy);
  expect(port).toBeGreaterThan(busy);
  expect(await (await fetch(`http://127.0.0.1:${port}/`)).text()).toBe('second');
});

test("an unknown path gets the site's own page, with status 404", async () => {
  const response = await fetch(`http://127.0.0.1:${await serve({ '404.html': 'No such page' }, 0)}/absent/`);
  expect([response.status, await response.text()]).toEqual([404, 'No such page']);
});
