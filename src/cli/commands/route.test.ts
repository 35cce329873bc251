import { expect, test } from 'vitest';
import { builtFolderOf, runCli } from '../../testing/fixtures.ts';

const map = await builtFolderOf({
  'money/old.md': '---\ntitle: Taxi fares\neffective: 2020-01-01\n---\n\nUp to ten pounds.',
  'money/new.md': '---\ntitle: Taxi fares\neffective: 2024-01-01\nsupersedes: money/old\n---\n\nUp to twenty pounds.',
});

test('--json, --as-of and --explain', async () => {
  const { code, stdout } = await runCli(['route', map, 'taxi fares', '--as-of', '1 March 2021', '--json', '--explain']);
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    outcome: 'match',
    stage: 'ranked',
    results: expect.arrayContaining([expect.objectContaining({ id: 'money/old', anchor: null, score: 1 })]),
    ask: null,
    evidence: expect.arrayContaining([expect.stringContaining('taxi')]),
  });
});

test('a batch answers every line in order, and reports a bad one with its place', async () => {
  const input = '{"id":"a","question":"taxi","as_of":"2021-01-01"}\r\n\nnot json\n{"question":"taxi"}\n';
  const { code, stdout, stderr } = await runCli(['route', map, '--batch', '-'], { input });
  const lines = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.map(({ id, results }) => [id, results[0]?.id])).toEqual([
    ['a', 'money/old'],
    [3, undefined],
    [4, 'money/new'],
  ]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('stdin:3: each line must be a JSON object')]);
});

test('neither a question nor a batch is a wrong call', async () => {
  expect(await runCli(['route', map])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('either a question or --batch'),
  });
});
