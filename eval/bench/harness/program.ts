import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { childrenCpuSeconds, listProcessTree, watchMemory } from './usage.ts';

export interface ProgramOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Past this many MB, the whole tree is killed. */
  memoryCap?: number;
  /** Flags for the shell's `ulimit`, such as `-t 30`. */
  ulimit?: string;
}

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
  seconds: number;
  /** Right only when no other child ended meanwhile. */
  cpuSeconds: number;
  peakMB: number;
}

export interface Program {
  pid: number;
  ended: Promise<Ending>;
  isRunning(): boolean;
  /** Signals it and all that it started, as a terminal does. */
  kill(signal?: NodeJS.Signals): void;
  /** Waits until it has printed something that matches. */
  says(pattern: RegExp): Promise<string>;
}

const running = new Set<Program>();

export function killPrograms(): void {
  for (const program of running) program.kill();
}

/** Starts a program, and measures it. */
export function start(command: string[], { cwd, env, memoryCap = Infinity, ulimit }: ProgramOptions): Program {
  const [file = '', ...args] = ulimit ? ['sh', '-c', `ulimit ${ulimit} && exec "$@"`, 'sh', ...command] : command;
  const [began, cpuBefore] = [performance.now(), childrenCpuSeconds()];
  const child = spawn(file, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const { pid } = child;
  if (pid === undefined) {
    child.once('error', () => undefined);
    throw new Error(`${file} could not be started.`);
  }
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      printed[stream] += text;
    });
  }
  const stopWatching = watchMemory(pid, (peak) => peak > memoryCap && program.kill());
  const program: Program = {
    pid,
    isRunning: () => running.has(program),
    ended: once(child, 'close').then(([code, signal]) => {
      running.delete(program);
      const seconds = (performance.now() - began) / 1000;
      return {
        code,
        signal,
        ...printed,
        seconds,
        cpuSeconds: childrenCpuSeconds() - cpuBefore,
        peakMB: stopWatching(),
      };
    }),
    kill(signal = 'SIGKILL') {
      for (const member of child.exitCode === null && !child.signalCode ? listProcessTree(String(pid)) : []) {
        try {
          process.kill(Number(member), signal);
        } catch {
          // It ended a moment ago.
        }
      }
    },
    async says(pattern) {
      for (; program.isRunning(); await setTimeout(20)) {
        const found = pattern.exec(printed.stdout + printed.stderr);
        if (found) return found[0];
      }
      throw new Error(describeEnding(await program.ended));
    },
  };
  running.add(program);
  return program;
}

/** A program that failed has measured nothing. */
export async function succeeded(program: Program): Promise<Ending> {
  const ending = await program.ended;
  if (ending.code !== 0) throw new Error(describeEnding(ending));
  return ending;
}

export function describeEnding({ code, signal, stdout, stderr }: Ending): string {
  return `Ended with ${signal ?? `exit code ${code}`}: ${(stdout.slice(-500) + stderr.slice(-1500)).trim()}`;
}
