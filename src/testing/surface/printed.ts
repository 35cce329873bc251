import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Files, folderOf, runCli } from '../fixtures.ts';
import { connect } from '../mcp.ts';
import { pageOf, repositoryOf } from '../repository.ts';
import { listSchemaKeys } from './declared.ts';

const STORED = join(import.meta.dirname, '../../../fixtures/format-1');
const MAP = join(STORED, 'map');

/** The tools and their arguments, as a client is told them. */
export async function listTools(): Promise<string[]> {
  const { client } = await connect('2.x', [MAP]);
  const { tools } = await client.listTools();
  await client.close();
  return tools.flatMap(({ name, inputSchema }) => listSchemaKeys(`tool ${name}`, inputSchema as object));
}

function listKeys(path: string, value: unknown): string[] {
  if (Array.isArray(value)) return [path, ...value.flatMap((item) => listKeys(`${path}[]`, item))];
  if (typeof value !== 'object' || value === null) return [path];
  return [path, ...Object.entries(value).flatMap(([key, item]) => listKeys(`${path}.${key}`, item))];
}

/** A working tree that differs from its commit in each way that `diff` reports. */
function changeContent(more: Files = {}): string {
  const rent = (kind: string, price: number): string =>
    pageOf(`${kind} ladder rent`, `You rent a ${kind} ladder`, `## Price\n\nThe rent of a ladder is £${price} a week.`);
  const { dir, commit, write, read } = repositoryOf({
    'loans/long-ladder.md': rent('long', 5),
    'loans/short-ladder.md': rent('short', 5),
  });
  cpSync(join(STORED, 'content'), dir, { recursive: true });
  commit('Add the content');
  write({
    'loans/long-ladder.md': rent('long', 7),
    'loans/loan-period.md': read('loans/loan-period.md').replace('2024-06-01', '2025-06-01'),
    'loans/late-returns.md': read('loans/late-returns.md').replace(/^use_when: .*/m, 'use_when: You lost a ladder'),
    'loans/vans.md': pageOf('Vans', 'You borrow a van', 'See [the keys](keys.md).', 'audience: [members]'),
    'workshop/benches.mdx': read('workshop/benches.mdx').replace(/^Book a .*/m, 'Nobody may saw on Sundays.'),
    'workshop/first-aid.md': read('workshop/injuries.md'),
    'fingerpost.yaml': read('fingerpost.yaml').replace('injuries', 'first-aid'),
    ...more,
  });
  rmSync(join(dir, 'workshop/injuries.md'));
  return dir;
}

/** The keys in what each command prints as JSON, for inputs that fill its lists. */
export async function listJsonKeys(): Promise<string[]> {
  const [changed, broken] = [changeContent(), changeContent({ 'loans/saws.md': '---\neffective: 2026-02-30\n---\n' })];
  const walks = folderOf();
  cpSync(join(STORED, 'walks'), walks, { recursive: true });
  const asked = [
    { id: 'ask', question: 'What is the deposit on a drill?', gold: ['loans/deposits/power-tools'] },
    { id: 'hit', question: 'How long may I keep a borrowed tool?', gold: ['loans/loan-period'] },
    { id: 'miss', question: 'Booking a bench', gold: ['loans/late-returns'] },
  ].map((line) => `${JSON.stringify({ ...line, as_of: '2025-03-01' })}\n`);
  const questions = join(folderOf({ 'questions.jsonl': asked.join('') }), 'questions.jsonl');
  const calls: [string, ...string[]][] = [
    ['check', broken, '--format', 'json'],
    ['stats', changed, '--json'],
    ['route', MAP, 'What is the deposit on a drill for 2 days?', '--json', '--explain'],
    ['route', MAP, '--batch', '-'],
    ['walks', '--json'],
    ['diff', changed, '--base', 'main', '--keep', 'loans/deposits', '--format', 'json'],
    ['diff', broken, '--base', 'main', '--format', 'json'],
    ['eval', MAP, '--questions', questions, '--arms', 'route,bm25', '--json'],
  ];
  const keys: string[] = [];
  for (const args of calls) {
    const name = args.includes('--batch') ? 'batch' : args[0];
    const input = name === 'batch' ? `${asked.join('')}{"id": "no question"}\n` : undefined;
    const { stdout, stderr } = await runCli(args, { input, env: { FINGERPOST_WALKS_DIR: walks } });
    if (!stdout) throw new Error(`${name} printed nothing: ${stderr}`);
    for (const json of input ? stdout.trim().split('\n') : [stdout])
      keys.push(...listKeys(`json ${name}`, JSON.parse(json)));
  }
  return keys;
}
