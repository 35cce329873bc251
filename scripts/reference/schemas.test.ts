import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { compileMap } from '../../src/compile/map.ts';
import { parseCorpus } from '../../src/corpus/corpus.ts';
import { parseSettings } from '../../src/corpus/settings.ts';
import { loadSources } from '../../src/load/sources.ts';
import { parseFrontMatter } from '../../src/markdown/front-matter/read.ts';
import { MANIFEST_PATH } from '../../src/model/paths.ts';
import { EXAMPLE } from '../../src/testing/fixtures.ts';
import { schemas } from './schemas.ts';

const ajv = addFormats(new Ajv({ strict: false }));
for (const [name, schema] of Object.entries(schemas())) ajv.addSchema(JSON.parse(JSON.stringify(schema)), name);
const faults = (name: string, value: unknown) => (ajv.validate(name, value) ? '' : ajv.errorsText());

test.each([
  'title: 2026',
  'use_when: one clause',
  'use_when: [one, two]',
  'keywords: leave, time off',
  'keywords:',
  'aliases: [007]',
  'draft: yes',
  'draft: "True"',
  'effective: 1 March 2026',
  'elsewhere: {when: a, go: b}',
  'conditions: {stay: {unit: night, values: {s1: {max: 3}, s2: long, s3: }}, city: {values: [a, b]}}',
  'reviews: [{section: a, state: Disputed}]',
  'sidebar: {order: 1}',
])('the editor and the parser both accept the front matter %j', (yaml) => {
  expect(parseFrontMatter('a.md', `---\n${yaml}\n---\n`).problems).toEqual([]);
  expect(faults('front-matter', parse(yaml))).toBe('');
});

test.each(['draft: maybe', 'effective: soon', 'reviews: [{section: a, state: wrong}]', 'keywords: {a: b}'])(
  'the editor and the parser both object to %j',
  (yaml) => {
    expect(parseFrontMatter('a.md', `---\n${yaml}\n---\n`).problems).not.toEqual([]);
    expect(faults('front-matter', parse(yaml))).not.toBe('');
  },
);

test.each([
  ['exclude: a, b\nmax_line: "200"\nchecks: {broken-link: Off, long-line: false, waiver: warn}', true],
  ['checks: {broken-link: loud}', false],
  ['max_line: lots', false],
])('the editor and the parser agree on the settings %j', (yaml, valid) => {
  expect([faults('settings', parse(yaml)) === '', parseSettings(yaml).problems.length === 0]).toEqual([valid, valid]);
});

test('the example, and every kind of file that it compiles to, fit their schemas', async () => {
  expect(faults('settings', parse(readFileSync(`${EXAMPLE}/fingerpost.yaml`, 'utf8')))).toBe('');
  expect(faults('questions', parse(readFileSync(`${EXAMPLE}/questions.yaml`, 'utf8')))).toBe('');
  const { files, manifest } = await compileMap(parseCorpus(await loadSources(EXAMPLE)), {});
  const json = (path: string) => JSON.parse(Buffer.from(files.get(path) ?? '').toString());
  expect(faults('map', json(MANIFEST_PATH))).toBe('');
  expect(faults('map', { ...manifest, backbone: 'none' })).not.toBe('');
  const rows = manifest.catalog.flatMap((path) => json(path).rows);
  const kinds = {
    catalog: manifest.catalog,
    topics: [manifest.topics],
    search: [manifest.search],
    ...Object.fromEntries(['page', 'table', 'chain'].map((kind) => [kind, rows.flatMap((row) => row[kind] ?? [])])),
  };
  for (const [kind, paths] of Object.entries(kinds)) {
    expect(paths.length).toBeGreaterThan(0);
    for (const path of paths) expect(faults(`map#/definitions/${kind}`, json(path))).toBe('');
  }
});
