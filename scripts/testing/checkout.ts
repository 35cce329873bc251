import { execFile } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from '../../src/testing/fixtures.ts';
import { ROOT } from '../launcher/places.js';

export interface Result {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end. A failure is a result, not an exception. */
export function exec(command: string, args: string[], cwd: string, env: NodeJS.ProcessEnv = {}): Promise<Result> {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
  return new Promise((resolve) => {
    execFile(command, args, options, (error, stdout, stderr) => {
      resolve({ code: error ? Number(error.code) : 0, stdout, stderr });
    }).stdin?.end();
  });
}

/** Flags that make this Node report another version. Its children do not inherit them. */
export function posingAs(version: string): string[] {
  return ['--import', `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`];
}

/**
 * Stands in for npm: logs the call, and installs either the lock file or, where there is none, the `node` package.
 * It takes a moment, so that two launchers overlap.
 */
const NPM = `
const fs = require('node:fs');
const prefix = process.argv.find((arg) => arg.startsWith('--prefix=')).slice(9);
fs.appendFileSync(__dirname + '/../calls.log', 'npm ' + process.argv.slice(2).join(' ') + '\\n');
console.log('npm writes to stdout');
if (process.env.NPM_FAILS) process.exit(1);
setTimeout(() => {
  process.chdir(prefix);
  if (fs.existsSync('package-lock.json')) {
    for (const path of Object.keys(require(prefix + '/package-lock.json').packages)) fs.mkdirSync(path, { recursive: true });
    fs.copyFileSync('package-lock.json', 'node_modules/.package-lock.json');
  } else {
    fs.mkdirSync('node_modules/node/bin', { recursive: true });
    fs.symlinkSync(process.execPath, 'node_modules/node/bin/node');
  }
}, 300);
`;

/** Stands in for micromamba: logs the call, and links this Node into the prefix. */
const MICROMAMBA = `#!${process.execPath}
const fs = require('node:fs');
const prefix = process.argv[process.argv.indexOf('-p') + 1];
fs.appendFileSync(__dirname + '/../calls.log', 'micromamba ' + process.argv.slice(2).join(' ') + '\\n');
console.log('micromamba writes to stdout');
fs.mkdirSync(prefix + '/bin', { recursive: true });
fs.symlinkSync(process.execPath, prefix + '/bin/node');
setTimeout(() => process.exit(process.env.CONDA_FAILS ? 1 : 0), 300);
`;

/** A checkout that holds the real launcher and the given files, and an environment whose installers are stand-ins. */
export function checkoutOf(files: Record<string, string>): { dir: string; env: NodeJS.ProcessEnv } {
  const dir = folderOf({
    'package.json': '{"type": "module"}',
    'calls.log': '',
    'tools/package.json': '{}',
    'tools/npm-cli.js': NPM,
    ...files,
  });
  writeFileSync(join(dir, 'tools/micromamba'), MICROMAMBA, { mode: 0o755 });
  for (const path of ['scripts/launch.js', 'scripts/launcher']) {
    cpSync(join(ROOT, path), join(dir, path), { recursive: true });
  }
  const tools = join(dir, 'tools');
  return { dir, env: { PATH: tools, npm_execpath: join(tools, 'npm-cli.js'), npm_config_globalconfig: 'npmrc' } };
}
