import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkoutOf, exec, posingAs } from './testing/checkout.ts';

const lockOf = (packages) => JSON.stringify({ packages });
const TOOL = { 'node_modules/tool': { version: '1.0.0', bin: { tool: 'main.js' } } };
const INSTALLED = {
  'package-lock.json': lockOf(TOOL),
  'node_modules/.package-lock.json': lockOf(TOOL),
  'node_modules/tool/main.js': 'console.log("tool", process.argv.slice(2))',
};
const OLD = posingAs('20.11.0');

function checkout(files = {}) {
  const { dir, env } = checkoutOf({ ...INSTALLED, 'hello.js': 'console.log("hello")', ...files });
  return {
    dir,
    env,
    launch: (args, flags = [], more = {}) =>
      exec(process.execPath, [...flags, 'scripts/launch.js', ...args], dir, { ...env, ...more }),
    calls: () => readFileSync(join(dir, 'calls.log'), 'utf8').split('\n').filter(Boolean),
  };
}

describe('running', () => {
  test('with all in place it is silent, and passes arguments on untouched', async () => {
    const { launch, calls } = checkout();
    expect(await launch(['tool', 'a b', '$HOME'])).toEqual({
      code: 0,
      stdout: "tool [ 'a b', '$HOME' ]\n",
      stderr: '',
    });
    expect(calls()).toEqual([]);
  });

  test("the exit code is the program's", async () => {
    const { launch } = checkout({ 'fail.js': 'process.exit(7)' });
    expect((await launch(['fail.js'])).code).toBe(7);
  });

  test('an unknown command is a wrong call', async () => {
    const { launch } = checkout();
    expect(await launch(['absent'])).toMatchObject({ code: 2, stderr: expect.stringContaining('"absent"') });
  });

  test('input that arrives during an install reaches the program, in the folder where it was started', async () => {
    const { dir, env } = checkout({
      'echo.js': 'console.log(process.cwd()); process.stdin.pipe(process.stdout)',
    });
    rmSync(join(dir, 'node_modules'), { recursive: true });
    const options = { cwd: join(dir, 'tools'), env, input: 'initialize', encoding: 'utf8' };
    expect(spawnSync(process.execPath, ['../scripts/launch.js', 'echo.js'], options).stdout).toMatch(
      /tools\ninitialize$/,
    );
  });

  test.each([
    ['handles', 'process.on("SIGTERM", () => process.exit(9));', [9, null]],
    ['dies of', '', [null, 'SIGTERM']],
  ])('it ends as the program does, when that %s a signal', async (_, handler, ending) => {
    const { dir, env } = checkout({
      'wait.js': `${handler} console.log(process.pid); setTimeout(() => {}, 1e5)`,
    });
    const child = spawn(process.execPath, ['scripts/launch.js', 'wait.js'], { cwd: dir, env });
    const program = Number.parseInt(await once(child.stdout, 'data'), 10);
    child.kill('SIGTERM');
    expect(await once(child, 'exit')).toEqual(ending);
    expect(() => process.kill(program, 0)).toThrow('ESRCH');
  });
});

describe('dependencies', () => {
  const native = (os) => ({ version: '1.0.0', optional: true, os: [os], cpu: [process.arch] });
  const locking = (packages) => ({ 'package-lock.json': lockOf({ ...TOOL, ...packages }) });

  test.each([
    ['an install that was cut short', { 'node_modules/.package-lock.json': '' }],
    ['a new version', locking({ 'node_modules/tool': { version: '2.0.0' } })],
    ['a skipped native binding', locking({ 'node_modules/binding': native(process.platform) })],
  ])('%s is mended once, without scripts and with nothing on stdout', async (_, files) => {
    const { launch, calls } = checkout(files);
    expect(await launch(['hello.js'])).toMatchObject({ code: 0, stdout: 'hello\n' });
    expect((await launch(['hello.js'])).stderr).toBe('');
    expect(calls()).toEqual([expect.stringMatching(/^npm install .*--no-save .*--ignore-scripts/)]);
  });

  test("another platform's binding is not missed", async () => {
    const { launch, calls } = checkout(locking({ 'node_modules/binding': native('aix') }));
    expect((await launch(['hello.js'])).stdout).toBe('hello\n');
    expect(calls()).toEqual([]);
  });

  test('a failed install stops the run, and the next run tries again', async () => {
    const { dir, launch } = checkout();
    rmSync(join(dir, 'node_modules/tool'), { recursive: true });
    expect(await launch(['hello.js'], [], { NPM_FAILS: '1' })).toMatchObject({ code: 2, stdout: '' });
    expect(await launch(['hello.js'])).toMatchObject({ code: 0, stdout: 'hello\n' });
  });

  test('a lock left by a dead process is broken', async () => {
    const { dir, launch } = checkout({ 'node_modules/.package-lock.json': '' });
    mkdirSync(join(dir, '.cache/dependencies.lock'), { recursive: true });
    writeFileSync(join(dir, '.cache/dependencies.lock', String(spawnSync(process.execPath, ['-v']).pid)), '');
    expect((await launch(['hello.js'])).stdout).toBe('hello\n');
  });
});

describe('on an old Node', () => {
  test('launchers that start together fetch Node once and install once', async () => {
    const path = 'console.log(process.env.PATH.split(":")[0])';
    const { launch, calls } = checkout({ 'node_modules/.package-lock.json': '', 'path.js': path });
    for (const result of await Promise.all([1, 2, 3].map(() => launch(['path.js'], OLD)))) {
      expect(result).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\S+\.cache\/node\/bin\n$/) });
    }
    expect(calls()).toEqual([
      expect.stringMatching(/^micromamba .*conda-forge nodejs=24$/),
      expect.stringMatching(/^npm/),
    ]);
  });

  test("when conda-forge fails it takes npm's package, and says so", async () => {
    const { launch, calls } = checkout();
    const result = await launch(['hello.js'], OLD, { CONDA_FAILS: '1' });
    expect(result).toMatchObject({ stdout: 'hello\n', stderr: expect.stringContaining('last resort') });
    expect((await launch(['hello.js'], OLD)).stderr).toBe('');
    expect(calls()).toHaveLength(2);
  });

  test('when every source fails it says what to install, and keeps no half-made Node', async () => {
    const { launch } = checkout();
    const result = await launch(['hello.js'], OLD, { CONDA_FAILS: '1', NPM_FAILS: '1' });
    expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('https://nodejs.org') });
    expect((await launch(['hello.js'], OLD)).stderr).toContain('Fetching Node 24');
  });
});
