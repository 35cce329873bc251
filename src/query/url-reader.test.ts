import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { urlReader } from './url-reader.ts';

const BODY = '{"id":"people/leave","rows":[]}';
const PATH = `_map/tables/${createHash('sha256').update(BODY).digest('hex').slice(0, 20)}.json`;
const MANIFEST = '_map/manifest.json';
const QUICK = { retryDelaysMs: [1, 1] };

async function host(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    answer(response, request, requests.length);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}

test.each(['docs', 'docs/', 'docs/llms.txt', 'docs/_map/manifest.json', 'docs/?a=1#b'])(
  'the address may be %s',
  async (tail) => {
    const { url, requests } = await host((response) => response.end(BODY));
    expect(Buffer.from(await urlReader(url + tail).read(PATH)).toString()).toBe(BODY);
    expect(requests.map((request) => request.url)).toEqual([`/docs/${PATH}`]);
  },
);

test.each([
  [
    'HTML in place of a file',
    PATH,
    (response) => response.end('<!DOCTYPE html><title>App</title>'),
    /HTML page.*missing file/,
    1,
  ],
  ['HTML in place of the manifest', MANIFEST, (response) => response.end('\n<html lang="en">'), /HTML page/, 1],
  [
    'a login page',
    MANIFEST,
    (response) => response.writeHead(302, { location: '/login?next=/' }).end(),
    /\/login, probably a login page/,
    1,
  ],
  ['a truncated file', PATH, (response) => response.end(BODY.slice(0, 12)), /truncated.*12 bytes/, 3],
  ['a truncated manifest', MANIFEST, (response) => response.end('{"format":1,'), /truncated/, 3],
  [
    'a cut connection',
    PATH,
    (response) => response.writeHead(200, { 'content-length': 99 }).write('{', () => response.destroy()),
    /truncated/,
    3,
  ],
  ['other bytes', PATH, (response) => response.end(BODY.replace('leave', 'LEAVE')), /does not match its hash/, 1],
  ['a missing file', PATH, (response) => response.writeHead(404).end(), /missing \(HTTP 404\)/, 1],
  ['a private map', MANIFEST, (response) => response.writeHead(401).end(), /HTTP 401.*needs a token/, 1],
  ['a failing host', PATH, (response) => response.writeHead(503).end(), /HTTP 503/, 3],
  ['a loop', PATH, (response, request) => response.writeHead(307, { location: request.url }).end(), /loop/, 4],
])('%s is named as the cause', async (_name, path, answer, message, attempts) => {
  const { url, requests } = await host(answer);
  await expect(urlReader(url, QUICK).read(path)).rejects.toThrow(message);
  expect(requests).toHaveLength(attempts);
});

test('a host that never answers times out', async () => {
  const { url } = await host(() => {});
  await expect(urlReader(url, { ...QUICK, timeoutMs: 30 }).read(PATH)).rejects.toThrow(/timed out/);
});

test('a passing failure is retried', async () => {
  const { url } = await host((response, _request, count) =>
    count < 3 ? response.writeHead(502).end() : response.end(BODY),
  );
  expect(await urlReader(url, QUICK).read(PATH)).toHaveLength(BODY.length);
});

test('a file past the size limit is refused', async () => {
  const { url } = await host((response) => response.end(BODY));
  await expect(urlReader(url, { maxBytes: 10 }).read(PATH)).rejects.toThrow(/larger than the limit/);
});

test('the token goes to its own origin, and a redirect to another is not followed', async () => {
  const other = await host((response) => response.end(BODY));
  const own = await host((response) => response.writeHead(302, { location: other.url + PATH }).end());
  const error = await urlReader(own.url, { token: 'sesame' })
    .read(PATH)
    .catch((failure) => failure);
  expect(error.message).toMatch(/configure its new address/);
  expect(error.message).not.toContain('sesame');
  expect(own.requests[0].headers.authorization).toBe('Bearer sesame');
  expect(other.requests).toEqual([]);
});

test('a move of the same file within the origin is followed', async () => {
  const { url } = await host((response, request) =>
    request.url.startsWith('/v2/')
      ? response.end(BODY)
      : response.writeHead(308, { location: `/v2${request.url}` }).end(),
  );
  expect(await urlReader(url).read(PATH)).toHaveLength(BODY.length);
});

test('a path that is not a hashed file of the map is never requested', async () => {
  const other = await host((response) => response.end(BODY));
  const own = await host((response) => response.end(BODY));
  for (const path of [
    other.url + PATH,
    other.url.slice(5) + PATH,
    `/${PATH}`,
    `../${PATH}`,
    `_map/../../${PATH}`,
    `_map/%2e%2e/${PATH}`,
    '_map/a.json',
    `${PATH}?x`,
  ]) {
    await expect(urlReader(`${own.url}docs/`).read(path)).rejects.toThrow(/not a file of its own/);
  }
  expect([...own.requests, ...other.requests]).toEqual([]);
});
