import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { say } from './child.js';
import { CACHE } from './places.js';

/**
 * Does work that only one process may do at a time: an MCP client and `npm start` often start together.
 * A lock is a folder that holds one file, named for its owner. It appears whole, by a rename, and is broken by
 * deleting that very file, so two waiters cannot break each other's lock when they find a dead owner.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withLock(name, work) {
  const lock = join(CACHE, `${name}.lock`);
  let told = false;
  while (!acquire(lock)) {
    const owner = ownerOf(lock);
    if (!owner || !isRunning(owner)) release(lock, owner);
    else if (!told) {
      say(`Waiting for process ${owner}, which holds ${lock}`);
      told = true;
    }
    await setTimeout(100);
  }
  try {
    return await work();
  } finally {
    release(lock, process.pid);
  }
}

/** @type {(error: unknown) => string} */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code ?? '';

/**
 * @param {string} lock
 * @returns {boolean}
 */
function acquire(lock) {
  const claim = `${lock}.${process.pid}`;
  mkdirSync(claim, { recursive: true });
  writeFileSync(join(claim, String(process.pid)), '');
  try {
    renameSync(claim, lock);
    return true;
  } catch (error) {
    rmSync(claim, { recursive: true });
    if (['ENOTEMPTY', 'EEXIST', 'EPERM'].includes(codeOf(error))) return false;
    throw error;
  }
}

/**
 * @param {string} lock
 * @param {number | undefined} owner
 * @returns {void}
 */
function release(lock, owner) {
  if (owner) rmSync(join(lock, String(owner)), { force: true });
  try {
    rmdirSync(lock);
  } catch {
    // Another process has removed it, or taken it.
  }
}

/**
 * @param {string} lock
 * @returns {number | undefined}
 */
function ownerOf(lock) {
  try {
    return readdirSync(lock).map(Number).find(Boolean);
  } catch {
    return undefined;
  }
}

/**
 * @param {number} pid
 * @returns {boolean}
 */
function isRunning(pid) {
  try {
    // In a container each run may get the same id: a lock with ours is an earlier run's.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
