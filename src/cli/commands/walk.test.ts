import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseQuestions } from '../../corpus/questions.ts';
import { decodeReplay } from '../../query/walk/replay-link.ts';
import { builtFolderOf, folderOf, runCli } from '../../testing/fixtures.ts';
import { HANDBOOK, handleIn } from '../../testing/walk.ts';
import { shellCall } from '../shell-call.ts';

const map = await builtFolderOf(HANDBOOK);

function shell(cwd?) {
  const log = folderOf();
  return {
    log,
    run: (...args) => runCli(args, { cwd, env: { FINGERPOST_WALKS_DIR: log, FINGERPOST_KEEP_WALKS: '' } }),
  };
}

test('a walk keeps its trail across processes, and `walks` sums it up', async () => {
  const { run } = shell();
  const walk = handleIn((await run('walk', map, 'start', 'holiday booking', '--as-of', '2020-06-01')).stdout);
  const step = async (...args) => (await run('walk', map, ...args, '--walk', walk, '--why', 'it may fit')).stdout;
  expect(await step('table', 'people/stipend', '--fact', 'country=Canada')).toContain('`people/stipend/ca`');
  expect(await step('search', 'tolls', 'refunded')).toContain('Found outside the areas walked');
  expect(await step('read', 'travel/mileage')).toMatch(/left the area `people`.*45p a mile/s);
  await run('walk', map, 'start', 'Is there a: "pension" # scheme?');

  const { stdout } = await run('walks');
  expect(stdout).toContain('2. table people/stipend country=Canada (it may fit)');
  expect(stdout).toMatch(
    /reached no document.*\n {2}Is there a.*entered and left.*\n {2}people\n.*only by search.*\n {2}travel\/mileage\n/s,
  );
  const { replay } = decodeReplay(/https:\/\/handbook\.example\.com\/_replay\/(#\S+)/.exec(stdout)[1]);
  expect(replay.steps.map(({ tool }) => tool)).toEqual(['start', 'table', 'search', 'read']);
  expect(JSON.parse((await run('walks', '--json', '--map', map)).stdout).summary.areasLeft).toMatchObject([
    { subject: 'people', walks: 1 },
  ]);

  const { questions, problems } = parseQuestions('questions.yaml', (await run('walks', '--tests')).stdout);
  expect(problems).toEqual([]);
  expect(questions.map(({ question, gold, as_of }) => [question, gold, as_of])).toEqual([
    ['holiday booking', ['travel/mileage'], '2020-06-01'],
    ['Is there a: "pension" # scheme?', [], undefined],
  ]);
});

test('a refusal exits with 2, and gives the command that works', async () => {
  const { code, stdout, stderr } = await shell().run('walk', map, 'read', 'travel/visas');
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toContain(`Then: fingerpost walk ${map} read travel/visas --walk '<the handle>' --why`);
});

test('a call is quoted for a shell', () => {
  expect(shellCall('my map', 'map_search', { query: "-v it's $HOME", page: 2 })).toBe(
    "fingerpost walk 'my map' search --page 2 -- '-v it'\\''s $HOME'",
  );
});

test('a settings file mounts several maps, and can turn the records off', async () => {
  const settings = `keep_walks: off\nmaps:\n  - {name: one, source: ${map}, keywords: [visa]}\n  - {name: two, source: absent}\n`;
  const { run, log } = shell(folderOf({ 'maps.yaml': settings }));
  expect((await run('walk', 'maps.yaml', 'start', 'I need a visa')).stdout).toMatch(
    /"two" is unreachable.*`one\/travel\/visas`/s,
  );
  expect(readdirSync(log)).toEqual([]);
});

test.each([
  [
    'a registry entry with no source',
    { 'fingerpost.yaml': 'maps:\n  - name: one\n' },
    ['mcp'],
    /fingerpost\.yaml:2:\d+: .*source/,
  ],
  [
    'a token asked for by a file that was only found',
    { 'fingerpost.yaml': 'maps: [{name: a, source: out, token_env: HOME}]' },
    ['mcp'],
    /--settings fingerpost\.yaml/,
  ],
  ['a time that is none', {}, ['mcp', map, '--keep-walks', 'soon'], /30m, 6h or 14d/],
  ['a misspelt time in the settings', { 'fingerpost.yaml': 'keep_walks: of' }, ['mcp', map], /fingerpost\.yaml:1:/],
  ['--public without --http', {}, ['mcp', map, '--public'], /Add --http/],
])('%s is refused', async (_name, files, args, message) => {
  expect(await shell(folderOf(files)).run(...args)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
