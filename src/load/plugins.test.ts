import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf, runCli } from '../testing/fixtures.ts';
import { readBothWays } from '../testing/readings.ts';
import { repositoryOf } from '../testing/repository.ts';
import { loadCorpus } from './corpus.ts';

const RENAME = `export default ({ to = 'Harbour' } = {}) => async (tree) => {
  const visit = (node) => {
    if (node.type === 'text') node.value = node.value.replaceAll('PRODUCT_NAME', to);
    node.children?.forEach(visit);
  };
  visit(tree);
};`;

const filesWith = (plugin, more) => ({
  'fingerpost.yaml': 'plugins: [./plugin.mjs]',
  'plugin.mjs': plugin,
  'a/page.md': '## About PRODUCT_NAME\n\nPRODUCT_NAME is a_tool, as [this](other.md) says. Use List<Entry>.',
  'a/other.md': 'Other.',
  ...more,
});

async function read(plugin, more, options) {
  const corpus = await loadCorpus(folderOf(filesWith(plugin, more)), { plugins: true, ...options });
  const node = corpus.nodes.get('a/page');
  return { corpus, node, text: node.sections.at(-1).text };
}

test('a plugin changes the site, the twin and the words that are searched', async () => {
  const { corpus, node, text } = await read(RENAME);
  expect(text).toBe('Harbour is a_tool, as [this](id:a/other) says. Use List<Entry>.');
  expect(node.sections[1]).toMatchObject({ heading: 'About Harbour', plain: expect.stringContaining('Harbour is') });
  const { site, twin } = readBothWays(corpus, node);
  expect(site.words).toContain('harbour');
  expect(twin).toEqual(site);
});

test('a package is found from the content folder, and a module can give it options', async () => {
  const { text } = await read("import rename from 'remark-rename'; export default [[rename, { to: 'Quay' }]];", {
    'node_modules/remark-rename/package.json': '{"type": "module", "exports": {"import": "./index.js"}}',
    'node_modules/remark-rename/index.js': RENAME,
  });
  expect(text).toMatch(/^Quay is/);
});

test("what a plugin adds is read as an author's would be", async () => {
  const html = '<h2>Added</h2><script>attack()</script><a href="zqplan.md">Zqplan</a>';
  const { node, text } = await read(
    `export default () => (tree) => { tree.children.push({ type: 'html', value: '${html}' }); };`,
    { 'index.md': '---\naudience: [public, staff]\n---', 'a/zqplan.md': '---\naudience: staff\n---' },
    { audience: 'public' },
  );
  expect(node.sections.at(-1).anchor).toBe('added');
  expect(text).toBe('(a page that is not available here)');
});

test('a plugin that fails is an error at its page, and one that is absent says what to do', async () => {
  const { corpus } = await read(
    "export default () => (_, file) => { if (file.stem === 'page') throw new Error('No'); };",
  );
  expect(corpus.problems).toMatchObject([{ rule: 'plugin', severity: 'error', file: 'a/page.md' }]);
  await expect(read('', { 'fingerpost.yaml': 'plugins: [remark-absent]' })).rejects.toThrow(
    /"remark-absent".*Install/s,
  );
});

test('only a build runs plugins, unless a flag says so', async () => {
  const witness = join(folderOf(), 'ran');
  const { dir } = repositoryOf(
    filesWith(`import fs from 'node:fs'; fs.appendFileSync(${JSON.stringify(witness)}, 'x'); ${RENAME}`),
  );
  const commands = [
    ['check', dir],
    ['diff', dir, '--base', 'HEAD'],
  ];
  for (const args of [...commands, ['stats', dir]]) expect((await runCli(args)).code).toBe(0);
  expect(existsSync(witness)).toBe(false);
  for (const args of commands) await runCli([...args, '--plugins']);
  const out = join(folderOf(), 'out');
  await runCli(['build', dir, '--out', out, '--no-site']);
  expect(readFileSync(witness, 'utf8')).toBe('xxx');
  expect(readFileSync(join(out, 'a/page.md'), 'utf8')).toContain('Harbour is');
});
