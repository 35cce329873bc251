import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf } from '../../../src/testing/fixtures.ts';
import { findInstalledVersion } from './installed.ts';

const project = folderOf({
  'node_modules/@team/tool/package.json': '{"version": "2.4.1"}',
  'secret/package.json': '{"version": "9.9.9"}',
  'Cargo.lock':
    '[[package]]\nname = "serde_json"\nversion = "3.0.0"\n\n[[package]]\nname = "serde"\nversion = "1.0.2"\n',
  'app/requirements.txt': 'Django==5.1.3\n',
});

test.each([
  ['@team/tool', '2.4.1'],
  ['serde', '1.0.2'],
  ['django', '5.1.3'],
  ['../secret', undefined],
  ['absent-package', undefined],
])('%s is at %s, seen from a folder of the project', async (name, version) => {
  expect(await findInstalledVersion(join(project, 'app'), name)).toBe(version);
});
