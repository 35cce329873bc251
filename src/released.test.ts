import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { schemas } from '../scripts/reference/schemas.ts';
import { locateStored } from './testing/stored.ts';
import { listCommands, listExports, listSchemaKeys } from './testing/surface/declared.ts';
import { listJsonKeys, listTools } from './testing/surface/printed.ts';

const released = globSync(locateStored('released/*.txt')).flatMap((file) => readFileSync(file, 'utf8').split('\n'));

const fromSchema = (name) => () => listSchemaKeys(name, schemas()[name]);

test.each([
  ['command', listCommands],
  ['settings', fromSchema('settings')],
  ['front-matter', fromSchema('front-matter')],
  ['questions', fromSchema('questions')],
  ['change-set', fromSchema('change-set')],
  ['tool', listTools],
  ['json', listJsonKeys],
  ['export', listExports],
])('every released name is still there: %s', async (kind, list) => {
  const present = new Set(await list());
  const promised = released.filter((line) => line.startsWith(kind));
  expect(promised.length).toBeGreaterThan(5);
  expect(promised.filter((line) => !present.has(line))).toEqual([]);
});
