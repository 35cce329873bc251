import { existsSync, globSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { beforeAll, describe, expect, test } from 'vitest';
import { folderOf } from '../src/testing/fixtures.ts';
import { ROOT } from './launcher/places.js';
import { freshClone, must, walkOver } from './testing/fresh.ts';

const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const CONTENT = {
  'docs/travel/visas.md': '---\nuse_when: You need a visa for a trip\n---\n# Visas\n\nApply six weeks ahead.\n',
  'docs/travel/trains.mdx': '# Trains\n\nBook {2 + 12} days ahead, and see [visas](./visas.md).\n',
};

let home: string;
const sources = {};

beforeAll(async () => {
  home = folderOf();
  const clone = join(home, 'clone');
  await freshClone(clone);
  const [{ filename }] = JSON.parse(await must('npm', ['pack', '--json', '--pack-destination', home], clone));
  sources.tarball = join(home, filename);
  sources.git = `git+${pathToFileURL(clone)}`;
});

const installs = new Map();

/** Installs the package once for each source and scope. */
function installed(source, scope) {
  const prefix = join(home, `${source} ${scope}`);
  const install = async () => {
    mkdirSync(prefix);
    const global = scope === 'global';
    if (!global) writeFileSync(join(prefix, 'package.json'), '{"type": "module"}');
    const flags = global ? ['--global', '--prefix', prefix] : [];
    await must('npm', ['install', '--prefer-offline', '--allow-git=root', ...flags, sources[source]], prefix);
    const dir = join(prefix, global ? 'lib' : '', 'node_modules/fingerpost');
    return { prefix, dir, bin: join(prefix, global ? 'bin' : 'node_modules/.bin', 'fingerpost') };
  };
  if (!installs.has(prefix)) installs.set(prefix, install());
  return installs.get(prefix);
}

const everythingIn = (dir) => readdirSync(dir, { recursive: true }).sort();

test.each([
  ['tarball', 'local'],
  ['tarball', 'global'],
  ['git', 'local'],
  ['git', 'global'],
])('from a %s, %s: the command builds a bare folder, serves it, and leaves only the output', async (source, scope) => {
  const { bin, dir } = await installed(source, scope);
  const cwd = folderOf(CONTENT);
  const before = { cwd: everythingIn(cwd), dir: everythingIn(dir) };

  await must(bin, ['build', 'docs', '--out', 'out'], cwd);
  expect(readFileSync(join(cwd, 'out/travel/trains/index.html'), 'utf8')).toContain('Book 14 days ahead');
  expect(existsSync(join(cwd, 'out/_pagefind/pagefind.js'))).toBe(true);
  const { start, read } = await walkOver({ command: bin, args: ['mcp', 'out'], cwd }, 'I need a visa', 'travel/visas');
  expect(start).toContain('You need a visa for a trip');
  expect(read).toContain('Apply six weeks ahead.');

  expect(everythingIn(cwd).filter((path) => !/^out(\/|$)/.test(path))).toEqual(before.cwd);
  expect(everythingIn(dir)).toEqual(before.dir);
});

test('the small package serves a built map, and has the handler', async () => {
  const prefix = folderOf({ ...CONTENT, 'package.json': '{"type": "module"}' });
  await must((await installed('tarball', 'local')).bin, ['build', 'docs', '--no-site', '--out', 'out'], prefix);
  await must('npm', ['run', 'pack:server', '--', prefix], ROOT);
  await must('npm', ['install', '--offline', `./fingerpost-server-${manifest.version}.tgz`], prefix);
  const server = { command: join(prefix, 'node_modules/.bin/fingerpost'), args: ['mcp', 'out'], cwd: prefix };
  expect((await walkOver(server, 'I need a visa', 'travel/visas')).read).toContain('Apply six weeks ahead.');
  const code = "console.log(Object.keys(await import('fingerpost-server')).join())";
  expect(await must(process.execPath, ['--input-type=module', '-e', code], prefix)).toBe('createHandler\n');
});

describe('in a project', () => {
  let prefix: string;
  let dir: string;
  let bin: string;
  const write = (files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(prefix, path)), { recursive: true });
      writeFileSync(join(prefix, path), text);
    }
  };

  beforeAll(async () => {
    ({ prefix, dir, bin } = await installed('tarball', 'local'));
    write(CONTENT);
  });

  test('the package holds no tests or sources, and brings no optional peer', async () => {
    const files = globSync('dist/**/*.*', { cwd: dir });
    expect(files.filter((path) => /\.test\.|\/testing\/|(?<!\.d)\.ts$/.test(path))).toEqual([]);
    const peers = Object.keys(manifest.peerDependencies);
    expect(peers.filter((name) => existsSync(join(prefix, 'node_modules', name)))).toEqual([]);
    expect(await must(bin, ['--version'], prefix)).toContain(manifest.version);
  });

  test('it declares every package that it imports', () => {
    const declared = { ...manifest.dependencies, ...manifest.peerDependencies };
    const undeclared = globSync('dist/**/*.js', { cwd: dir }).flatMap((path) =>
      ts
        .preProcessFile(readFileSync(join(dir, path), 'utf8'))
        .importedFiles.map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)[0])
        .filter((name) => !/^\.|:/.test(name) && !isBuiltin(name) && !(name in declared))
        .map((name) => `${name} in ${path}`),
    );
    expect(undeclared).toEqual([]);
  });

  test("the manual's library example type-checks and runs", async () => {
    const example = /```ts\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/library.md'), 'utf8'))[1];
    write({ 'example.ts': example });
    const strict = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'example.ts'];
    await must(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...strict], prefix);
    expect(await must(process.execPath, ['example.ts'], prefix)).toContain('travel/visas');
  });

  test('the query entry and the schemas resolve', async () => {
    const [schema] = readdirSync(join(ROOT, 'schemas'));
    const script = `
      import { openMap } from 'fingerpost/query';
      import schema from 'fingerpost/schemas/${schema}' with { type: 'json' };
      console.log(typeof openMap, schema.$schema);`;
    const printed = await must(process.execPath, ['--input-type=module', '--eval', script], prefix);
    expect(printed).toMatch(/^function https?:\/\/json-schema/);
  });

  test("an Astro project builds its own pages and the map's through the integration", async () => {
    write({
      'astro.config.mjs': `import fingerpost from 'fingerpost/astro';
        export default { integrations: [fingerpost({ content: 'docs' })] };`,
      'src/pages/about.astro': '<h1>About the team</h1>',
    });
    await must(join(prefix, 'node_modules/.bin/astro'), ['build'], prefix);
    const built = (path) => readFileSync(join(prefix, 'dist', path), 'utf8');
    expect(built('about/index.html')).toContain('About the team');
    expect(built('travel/trains/index.html')).toContain('Book 14 days ahead');
    expect(built('travel/visas.md')).toContain('Apply six weeks ahead.');
  });
});
