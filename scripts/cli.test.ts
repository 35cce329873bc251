import { readFileSync } from 'node:fs';
import { satisfies, subset } from 'semver';
import { expect, test } from 'vitest';
import { ROOT } from './launcher/places.js';
import { isSupported } from './launcher/version.js';
import { exec, posingAs } from './testing/checkout.ts';

const read = (path) => JSON.parse(readFileSync(`${ROOT}/${path}`, 'utf8'));
const { engines } = read('package.json');

test('the installed command says which Node it needs', async () => {
  const result = await exec(process.execPath, [...posingAs('20.11.0'), 'scripts/cli.js', '--help'], ROOT);
  expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(/needs Node 22\.23.*Node 20\.11\.0/) });
});

test.each(['18.30.9', '20.23.4', '22.22.9', '22.23.3', '22.23.4', '22.24.0', '23.11.0', '24.0.0', '26.1.0'])(
  'the launcher and package.json agree about Node %s',
  (version) => expect(isSupported(version)).toBe(satisfies(version, engines.node)),
);

test('Astro runs on every Node that Fingerpost accepts', () => {
  expect(subset(engines.node, read('node_modules/astro/package.json').engines.node)).toBe(true);
});

test('no dependency has an install script, which the launcher would skip', () => {
  const scripted = Object.entries(read('package-lock.json').packages).filter(
    ([, { hasInstallScript, optional }]) => hasInstallScript && !optional,
  );
  // Its script only checks the binary that an optional package brings.
  expect(scripted.map(([path]) => path)).toEqual(['node_modules/workerd']);
});
