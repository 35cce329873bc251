import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';

/** @typedef {{ code: number | null, signal: NodeJS.Signals | null }} Ending */

/** @type {NodeJS.Signals[]} */
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** A failure that its reader can mend, shown without a stack. */
export class SetupError extends Error {}

/** @type {(message: string) => void} */
export const say = (message) => {
  process.stderr.write(`fingerpost: ${message}\n`);
};

/**
 * Runs a program to its end, and passes on the signals that this process gets meanwhile.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 * @returns {Promise<Ending & { interrupted?: NodeJS.Signals }>}
 */
export async function run(command, args, options) {
  const child = spawn(command, args, options);
  /** @type {NodeJS.Signals | undefined} */
  let interrupted;
  /** @type {(signal: NodeJS.Signals) => void} */
  const forward = (signal) => {
    interrupted = signal;
    child.kill(signal);
  };
  for (const signal of SIGNALS) process.on(signal, forward);
  try {
    const [code, signal] = await once(child, 'exit');
    return { code, signal, interrupted };
  } finally {
    for (const signal of SIGNALS) process.off(signal, forward);
  }
}

/**
 * Runs a step of the set-up, with all its output on stderr. An interrupted step ends this process too, so that
 * Ctrl-C is not taken for a failure and answered with the next attempt.
 * @param {string} command
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Promise<boolean>} whether it succeeded
 */
export async function step(command, args, env) {
  const ending = await run(command, args, { env, stdio: ['ignore', 2, 2] }).catch((error) => say(error.message));
  if (ending?.interrupted) exitLike({ code: null, signal: ending.interrupted });
  return ending?.code === 0;
}

/**
 * Ends this process the way that a child ended.
 * @param {Ending} ending
 * @returns {never}
 */
export function exitLike({ code, signal }) {
  if (signal) process.kill(process.pid, signal);
  process.exit(signal ? 128 + constants.signals[signal] : code);
}
