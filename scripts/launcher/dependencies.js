import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError, say, step } from './child.js';
import { withLock } from './lock.js';
import { environmentFor } from './node.js';
import { ROOT } from './places.js';
import { npmInstall } from './programs.js';

/**
 * @typedef {object} Locked An entry of npm's lock file.
 * @property {string} [version]
 * @property {boolean} [optional]
 * @property {string[]} [os]
 * @property {string[]} [cpu]
 * @property {string[]} [libc]
 * @property {Record<string, string>} [bin]
 */

/**
 * Brings node_modules in line with the lock file, if it is not.
 * @param {string} node
 * @returns {Promise<void>}
 */
export async function ensureDependencies(node) {
  if (!firstMissing()) return;
  await withLock('dependencies', async () => {
    const missing = firstMissing();
    if (!missing) return;
    say(existsSync(join(ROOT, 'node_modules')) ? `Updating dependencies (${missing}).` : 'Installing dependencies.');
    // This mends in place where `npm ci` would delete, since a server may be running from node_modules. No
    // dependency needs its install script, and to run scripts would run our own `prepare`, which comes back here.
    const args = [...npmInstall(ROOT), '--ignore-scripts', '--include=dev', '--include=optional'];
    if (await step(node, args, environmentFor(node))) return;
    throw new SetupError('npm could not install the dependencies. Mend what it reports above, and run this again.');
  });
}

/**
 * @param {string} name a command such as `vitest`
 * @returns {string} the file that it runs, relative to the checkout
 */
export function commandFile(name) {
  for (const [path, { bin }] of Object.entries(packagesOf('package-lock.json'))) {
    if (bin?.[name] && path.lastIndexOf('node_modules/') === 0) return join(path, bin[name]);
  }
  throw new SetupError(`No dependency has a command "${name}".`);
}

/** @returns {string | undefined} a package that is absent, or at another version than the lock file's */
function firstMissing() {
  // npm writes this record last, so it also tells an install that finished from one that was cut short.
  const installed = packagesOf('node_modules/.package-lock.json');
  return Object.entries(packagesOf('package-lock.json')).find(([path, locked]) => {
    const present = installed[path]?.version === locked.version && existsSync(join(ROOT, path));
    return path !== '' && !present && isNeeded(locked);
  })?.[0];
}

/**
 * A native binding for this machine is optional only in name. npm leaves it out without a word when it runs on a
 * Node that the binding does not list.
 * @param {Locked} locked
 * @returns {boolean}
 */
function isNeeded({ optional, os, cpu, libc }) {
  if (!optional) return true;
  if (!os?.includes(process.platform) || (cpu && !cpu.includes(process.arch))) return false;
  return !libc || libc.includes(usesGlibc() ? 'glibc' : 'musl');
}

/** @type {boolean | undefined} */
let glibc;

/** @returns {boolean} */
function usesGlibc() {
  glibc ??= 'glibcVersionRuntime' in /** @type {{ header: object }} */ (process.report.getReport()).header;
  return glibc;
}

/**
 * @param {string} file
 * @returns {Record<string, Locked>}
 */
function packagesOf(file) {
  try {
    return JSON.parse(readFileSync(join(ROOT, file), 'utf8')).packages;
  } catch (error) {
    if (file.startsWith('node_modules')) return {};
    throw new SetupError(`Cannot read ${file}: ${/** @type {Error} */ (error).message}. Restore it from git.`);
  }
}
