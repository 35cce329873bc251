import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { builtFolderOf, folderOf, runCli } from '../../testing/fixtures.ts';

const map = await builtFolderOf({
  'pay/bonus-2020.md': '---\ntitle: Bonus\neffective: 2020-01-01\n---\nThe bonus is 10.',
  'pay/bonus.md': '---\ntitle: Bonus\neffective: 2022-01-01\nsupersedes: pay/bonus-2020\n---\nThe bonus is 20.',
  'kit/boots.md': '# Safety boots\n\nBoots need a steel cap.',
  'kit/gloves.md': '# Gloves\n\nGloves are free.',
});
const cwd = folderOf({
  'good.yaml': `- {id: now/1, question: What is the bonus?, gold: [pay/bonus-2020]}
- {id: then/1, question: What is the bonus?, gold: [pay/bonus-2020], as_of: 2021-01-01}
- {id: miss, question: "<script>alert(1)</script> safety boots", gold: [kit/gloves]}
- {id: nothing, question: Who won the cup?, gold: []}`,
  'typo.jsonl': '{"question": "boots", "gold": ["kit/boot"]}\n',
  'broken.jsonl': '{"question": "boots", "gold": []}\n{"question": \n',
  'empty.yaml': '',
});
const run = (...args) => runCli(['eval', map, '--questions', ...args], { cwd });

test('it prints rates for the router and BM25, and writes both reports', async () => {
  const { code, stdout } = await run('good.yaml', '--json', '--out', 'report');
  const { arms, differences } = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(arms.route).toMatchObject({ n: 3, top1: 2 / 3, unanswerable: 1, declined: 1, kinds: { now: { top1: 1 } } });
  expect(arms.route.misses).toMatchObject([{ id: 'miss', wanted: [['kit/gloves']] }]);
  expect(differences).toMatchObject([{ arms: ['route', 'bm25'], n: 3 }]);
  expect(readFileSync(join(cwd, 'report/report.json'), 'utf8')).toBe(stdout);
  const page = readFileSync(join(cwd, 'report/report.html'), 'utf8');
  expect(page).toMatch(/<svg[\s\S]*safety boots[\s\S]*1\. kit\/boots/);
  expect(page).not.toContain('<script');
});

test('--hide-dates keeps as_of from the arms, and the text lists the misses', async () => {
  const { stdout } = await run('good.yaml', '--hide-dates', '--arms', 'route,bm25-dated');
  expect(stdout).toMatch(/route has 2 misses[\s\S]*then\/1: What is the bonus\?[\s\S]*bm25-dated has 1 miss:/);
  expect(stdout).toContain('Lower bound, from the gold');
});

test.each([
  [['typo.jsonl'], 0, /typo\.jsonl:1:1: warning: .*Did you mean kit\/boots\?/],
  [['broken.jsonl'], 1, /broken\.jsonl:2:\d+: error/],
  [['empty.yaml'], 2, /holds no questions/],
  [['absent.yaml'], 2, /absent\.yaml \(no such file\)/],
  [['good.yaml', '--arms', 'rout'], 2, /There is no arm "rout"/],
  [['good.yaml', '--out', 'good.yaml'], 2, /good\.yaml cannot be the folder/],
  [['good.yaml', '--arms', 'walk'], 2, /needs --out/],
  [['good.yaml', '--arms', 'walk', '--out', 'o'], 2, /needs --model/],
  [['good.yaml', '--agent', 'exit 1', '--out', 'o'], 2, /walk did not finish \(4 left\)[\s\S]*resume/],
])('%j exits with %i', async (args, code, message) => {
  expect(await run(...args)).toMatchObject({ code, stderr: expect.stringMatching(message) });
});
