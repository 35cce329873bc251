import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { SetupError, say, step } from './child.js';
import { withLock } from './lock.js';
import { CACHE } from './places.js';
import { EXE, npmInstall, onPath } from './programs.js';
import { isSupported, NEEDED } from './version.js';

const MAJOR = 24;
const HOME = join(CACHE, 'node');
/** Names the executable inside HOME. It is written last, so an interrupted download is never used. */
const RECEIPT = join(HOME, 'executable.txt');

/** @returns {Promise<string>} the running Node if it will do, or else one that is fetched once into the cache */
export async function ensureNode() {
  if (isSupported(process.versions.node)) return process.execPath;
  return fetched() ?? withLock('node', async () => fetched() ?? fetchNode());
}

/**
 * This process's environment, changed so that `node` means the given one in every descendant.
 * @param {string} node
 * @returns {NodeJS.ProcessEnv}
 */
export function environmentFor(node) {
  const key = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  if (onPath(`node${EXE}`) === node) return process.env;
  return { ...process.env, [key]: [dirname(node), process.env[key]].filter(Boolean).join(delimiter) };
}

/** @returns {string | undefined} */
function fetched() {
  const executable = existsSync(RECEIPT) && readFileSync(RECEIPT, 'utf8');
  return executable && existsSync(join(HOME, executable)) ? join(HOME, executable) : undefined;
}

/** @returns {Promise<string>} */
async function fetchNode() {
  say(`This is Node ${process.versions.node}, and Fingerpost needs ${NEEDED}.`);
  for (const name of ['micromamba', 'mamba', 'conda']) {
    const tool = onPath(name + EXE);
    if (!tool) continue;
    say(`Fetching Node ${MAJOR} from conda-forge with ${name} into ${HOME} (once).`);
    rmSync(HOME, { recursive: true, force: true });
    const args = ['create', '-y', '-q', '-p', HOME, '--override-channels', '-c', 'conda-forge', `nodejs=${MAJOR}`];
    const node = (await step(tool, args)) && (await accept(EXE ? 'node.exe' : 'bin/node'));
    if (node) return node;
  }
  say(`conda-forge is not to be had. As a last resort, fetching npm's "node" package, a third party's build of Node.`);
  rmSync(HOME, { recursive: true, force: true });
  mkdirSync(HOME);
  // That package gets its executable in an install script, so this one package is allowed to run it.
  writeFileSync(
    join(HOME, 'package.json'),
    JSON.stringify({ private: true, dependencies: { node: String(MAJOR) }, allowScripts: { node: true } }),
  );
  const inner = { ...process.env, npm_config_global: 'false' };
  const installed = await step(process.execPath, npmInstall(HOME), inner);
  const node = installed && (await accept(`node_modules/node/bin/node${EXE}`));
  if (node) return node;
  throw new SetupError(`Could not fetch Node ${MAJOR}. Install it from https://nodejs.org and run this again.`);
}

/**
 * Keeps a fetched Node if it runs on this machine.
 * @param {string} executable
 * @returns {Promise<string | undefined>}
 */
async function accept(executable) {
  if (await step(join(HOME, executable), ['--version'])) writeFileSync(RECEIPT, executable);
  return fetched();
}
