import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ROOT } from '../launcher/places.js';
import { exec } from './checkout.ts';

/** Runs a program that must succeed, and gives its stdout. */
export async function must(command: string, args: string[], cwd: string): Promise<string> {
  const { code, stdout, stderr } = await exec(command, args, cwd);
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} ended with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** Makes `dir` a repository of the working tree, uncommitted changes included, with nothing installed or built. */
export async function freshClone(dir: string): Promise<void> {
  const listed = await must('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], ROOT);
  for (const path of listed.split('\0')) {
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(dir, path));
  }
  const settings = ['-c', 'user.name=Tests', '-c', 'user.email=tests@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '--message=Copy the working tree']]) {
    await must('git', [...settings, ...args], dir);
  }
}

/** Starts a server as an MCP client would, asks at hop 0, and reads one document. Stray output on stdout is an error. */
export async function walkOver(
  server: { command: string; args: string[]; cwd: string },
  question: string,
  id: string,
): Promise<{ start: string; read: string }> {
  const client = new Client({ name: 'package-test', version: '0' });
  const errors: Error[] = [];
  client.onerror = (error): void => void errors.push(error);
  const call = async (name: string, args: Record<string, unknown>): Promise<string> => {
    const { content } = await client.callTool({ name, arguments: args });
    return (content as { text: string }[]).map(({ text }) => text).join('');
  };
  try {
    // A fresh clone installs its dependencies before it answers.
    const transport = new StdioClientTransport({ ...server, env: process.env as Record<string, string> });
    await client.connect(transport, { timeout: 600_000 });
    const start = await call('map_start', { question });
    const walk = /^walk: (\S+)/.exec(start)?.[1];
    const read = await call('map_read', { walk, ids: [id], why: 'Its line fits the question.' });
    if (errors.length > 0) throw new AggregateError(errors, 'The server wrote something that is not the protocol.');
    return { start, read };
  } finally {
    await client.close();
  }
}
