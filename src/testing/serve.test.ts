import { expect, test } from 'vitest';
import { folderOf } from './fixtures.ts';
import { serveFolder } from './serve.ts';

test('a folder is served under its base path and nowhere else', async () => {
  const server = await serveFolder(import.meta.dirname, { base: 'docs' });
  expect((await fetch(`${server.url}serve.ts`)).status).toBe(200);
  expect((await fetch(new URL('/serve.ts', server.url))).status).toBe(404);
  expect((await fetch(`${server.url}absent`)).status).toBe(404);
  expect(server.requests).toEqual(['/docs/serve.ts', '/serve.ts', '/docs/absent']);
  await server.close();
});

test.each(['C#', '100%', 'Q&A, why?', '경비', '%23'])(
  'a folder named %s is found by its escaped name',
  async (name) => {
    const server = await serveFolder(folderOf({ [`${name}/index.html`]: name }));
    expect(await (await fetch(`${server.url}${encodeURIComponent(name)}/?q=1`)).text()).toBe(name);
    await server.close();
  },
);
