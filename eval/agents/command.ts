import { spawn } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import type { Usage } from '../arm.ts';
import type { Agent } from './agent.ts';

const tokens = z.number().default(0);

/** What an agent may print in place of plain text, so that its real use is counted. */
const resultSchema = z.object({
  result: z.string(),
  is_error: z.boolean().optional(),
  total_cost_usd: z.number().optional(),
  usage: z
    .object({
      input_tokens: tokens,
      output_tokens: tokens,
      cache_read_input_tokens: tokens,
      cache_creation_input_tokens: tokens,
    })
    .optional(),
});

/**
 * Any agent's command line, run by the shell once for each question. The prompt comes on its stdin and in its
 * environment, never in the command, so that no question can be taken for shell code.
 */
export function commandAgent(command: string, seconds: number): Agent {
  return {
    name: `\`${command}\``,
    identity: command,
    converse: async (prompt, url) => {
      const folder = await mkdtemp(join(tmpdir(), 'fingerpost-agent-'));
      try {
        const config = join(folder, 'mcp.json');
        await writeFile(config, JSON.stringify({ mcpServers: { documents: { type: 'http', url } } }));
        const env = { FINGERPOST_PROMPT: prompt, FINGERPOST_MCP_URL: url, FINGERPOST_MCP_CONFIG: config };
        return readOutput(await run(command, prompt, env, seconds));
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    },
  };
}

function run(command: string, input: string, env: Record<string, string>, seconds: number): Promise<string> {
  return new Promise((resolve, reject) => {
    // In a process group of its own, so that stopping it also stops what the shell started.
    const grouped = process.platform !== 'win32';
    const child = spawn(command, { shell: true, detached: grouped, env: { ...process.env, ...env } });
    const stop = (): void => {
      try {
        if (child.pid) process.kill(grouped ? -child.pid : child.pid, 'SIGKILL');
      } catch {
        // It had ended already.
      }
    };
    const interrupt = (signal: NodeJS.Signals): void => {
      stop();
      process.kill(process.pid, signal);
    };
    process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
    const timer = setTimeout(() => {
      stop();
      reject(new Error(`the agent gave no answer in ${seconds} s`));
    }, seconds * 1000);
    let [stdout, stderr] = ['', ''];
    child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
    // An agent that reads the prompt from its environment may close its stdin unread.
    child.stdin.on('error', () => {}).end(input);
    child.on('error', reject).on('close', (code) => {
      clearTimeout(timer);
      process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
      if (code === 0) resolve(stdout);
      else reject(new Error(`the agent exited with ${code}: ${(stderr || stdout).trim().slice(-300)}`));
    });
  });
}

function readOutput(stdout: string): { answer: string; usage?: Usage } {
  const { data } = resultSchema.safeParse(parsed(stdout));
  if (!data) return { answer: stdout.trim() };
  const { result, usage, is_error, total_cost_usd } = data;
  if (is_error) throw new Error(`the agent failed: ${result.slice(0, 300)}`);
  if (!usage) return { answer: result };
  const inputTokens = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
  return { answer: result, usage: { inputTokens, outputTokens: usage.output_tokens, dollars: total_cost_usd } };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
