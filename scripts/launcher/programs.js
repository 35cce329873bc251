import { execFileSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { SetupError } from './child.js';

/** The ending of a program's file name. */
export const EXE = process.platform === 'win32' ? '.exe' : '';

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function onPath(name) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/**
 * Arguments for any Node to run `npm install` in a folder, with the user's own npm and registry settings.
 * @param {string} folder
 * @returns {string[]}
 */
export function npmInstall(folder) {
  const npm = findNpm();
  // npm looks for its global settings beside the Node that runs it, which may be a fetched one.
  const settings =
    process.env.npm_config_globalconfig ??
    execFileSync(process.execPath, [npm, 'config', 'get', 'globalconfig'], { encoding: 'utf8' }).trim();
  // An outer `npm install --global` or `npm pack --dry-run` hands its flags down through the environment.
  const undo = ['--global=false', '--location=project', '--dry-run=false', '--json=false'];
  const quiet = ['--no-audit', '--no-fund', '--loglevel=error'];
  return [npm, 'install', `--prefix=${folder}`, `--globalconfig=${settings}`, '--no-save', ...undo, ...quiet];
}

/** @returns {string} */
function findNpm() {
  const linked = onPath('npm');
  const bundled = 'node_modules/npm/bin/npm-cli.js';
  const home = dirname(process.execPath);
  const found = [
    process.env.npm_execpath,
    linked && realpathSync(linked),
    join(home, '../lib', bundled),
    join(home, bundled),
  ].find((path) => path?.endsWith('npm-cli.js') && existsSync(path));
  if (!found) throw new SetupError('npm was not found. Install it, and put it on PATH.');
  return found;
}
