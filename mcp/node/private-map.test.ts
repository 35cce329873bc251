import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { request } from 'node:https';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { builtFolderOf, folderOf } from '../../src/testing/fixtures.ts';
import { connect, startHttp } from '../../src/testing/mcp.ts';
import { HANDBOOK, handleIn } from '../../src/testing/walk.ts';

const RECIPE = /```nginx\n(.*?)```/s.exec(readFileSync(new URL('../../docs/hosting.md', import.meta.url), 'utf8'))[1];
const NAME = 'docs.example.com';
const SIGNED_IN = { authorization: `Basic ${btoa('staff:sesame')}` };

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** A `fetch` that reaches the test's own proxy on loopback, under the recipe's host name. */
function fetchThrough(port, ca) {
  return (url, { method, headers, body } = {}) =>
    new Promise((resolve, reject) => {
      const sent = { ...Object.fromEntries(new Headers(headers)), host: NAME };
      const options = {
        host: '127.0.0.1',
        port,
        servername: NAME,
        ca,
        path: new URL(url).pathname,
        method,
        headers: sent,
      };
      const answer = (response) =>
        resolve(new Response(Readable.toWeb(response), { status: response.statusCode, headers: response.headers }));
      request(options, answer).on('error', reject).end(body);
    });
}

test.skipIf(spawnSync('nginx', ['-v']).error)(
  'the recipe for a private map keeps site and server behind the sign-in',
  async () => {
    const [site, dir, port] = [await builtFolderOf(HANDBOOK), folderOf(), await freePort()];
    const server = await startHttp([site, '--allow-host', NAME]);
    onTestFinished(() => server.stop());
    const openssl = (args) => execFileSync('openssl', args.split(' '), { cwd: dir, stdio: 'pipe' }).toString();
    openssl(
      `req -x509 -newkey rsa:2048 -nodes -keyout handbook.key -out handbook.crt -subj /CN=${NAME} -addext subjectAltName=DNS:${NAME}`,
    );
    writeFileSync(join(dir, 'handbook.passwords'), `staff:${openssl('passwd -apr1 sesame')}`);
    const block = RECIPE.replace('443', `127.0.0.1:${port}`)
      .replace(':8787', `:${new URL(server.url).port}`)
      .replaceAll('/etc/nginx', dir)
      .replace('/srv/handbook', site);
    const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
      .map((kind) => `${kind}_temp_path ${dir};`)
      .join('');
    const user = userInfo().uid === 0 ? 'user root;' : '';
    writeFileSync(
      join(dir, 'nginx.conf'),
      `${user} daemon off; master_process off; pid ${dir}/pid; events {} http { access_log off; ${scratch} ${block} }`,
    );
    const nginx = spawn('nginx', ['-e', join(dir, 'errors'), '-c', join(dir, 'nginx.conf')], { stdio: 'ignore' });
    const exited = once(nginx, 'exit');
    onTestFinished(() => nginx.kill() && exited);

    const fetch = fetchThrough(port, readFileSync(join(dir, 'handbook.crt')));
    const statusOf = async (path, headers?) => (await fetch(`https://${NAME}/${path}`, { headers })).status;
    await expect.poll(() => statusOf('mcp')).toBe(401);
    for (const path of ['llms.txt', '_map/manifest.json', 'travel/visas.md']) {
      const wrong = { authorization: `Basic ${btoa('staff:guess')}` };
      expect([await statusOf(path), await statusOf(path, wrong), await statusOf(path, SIGNED_IN)]).toEqual([
        401, 401, 200,
      ]);
    }
    for (const generation of ['1.x', '2.x']) {
      await expect(connect(generation, `https://${NAME}/mcp`, { fetch })).rejects.toThrow();
      const { call, client } = await connect(generation, `https://${NAME}/mcp`, { fetch, headers: SIGNED_IN });
      const walk = handleIn((await call('map_start')).text);
      expect((await call('map_read', { walk, why: 'a visa', ids: ['travel/visas'] })).text).toContain(
        'Ask the consulate.',
      );
      await client.close();
    }
  },
);
