import { spawn } from 'node:child_process';
import { FingerpostError } from '../../model/diagnostic.ts';

export interface RunOptions {
  input?: string | Uint8Array;
  env?: NodeJS.ProcessEnv;
}

export interface Ran {
  code: number;
  stdout: Buffer;
  stderr: string;
}

/** Runs a program without a shell. Gives nothing when it is not installed. */
export function run(program: string, cwd: string, args: string[], options: RunOptions = {}): Promise<Ran | undefined> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd, env: { ...process.env, ...options.env } });
    const [out, err]: [Buffer[], Buffer[]] = [[], []];
    child.stdout.on('data', (chunk) => out.push(chunk));
    child.stderr.on('data', (chunk) => err.push(chunk));
    child.on('error', (error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? resolve(undefined) : reject(error)));
    child.on('close', (code) => {
      resolve({ code: code ?? 1, stdout: Buffer.concat(out), stderr: Buffer.concat(err).toString().trim() });
    });
    // A program that fails early closes its input; its exit code tells the story.
    child.stdin.on('error', () => {});
    child.stdin.end(options.input);
  });
}

export async function gitBytes(cwd: string, args: string[], options?: RunOptions): Promise<Buffer> {
  const ran = await run('git', cwd, args, options);
  if (!ran) throw new FingerpostError('This command needs git, which is not on the PATH.');
  if (ran.code !== 0) throw new FingerpostError(`git ${args[0]} failed: ${ran.stderr}`);
  return ran.stdout;
}

export async function git(cwd: string, args: string[], options?: RunOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString().replace(/\n$/, '');
}

/** For questions whose answer may be no. */
export async function askGit(cwd: string, args: string[]): Promise<string | undefined> {
  const ran = await run('git', cwd, args);
  return ran?.code === 0 ? ran.stdout.toString().replace(/\n$/, '') : undefined;
}
