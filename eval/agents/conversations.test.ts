import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseQuestions } from '../../src/corpus/questions.ts';
import { folderOf, mapOf } from '../../src/testing/fixtures.ts';
import { behaviourGrid, runBehaviour } from '../behaviour/run.ts';
import { BEHAVIOUR_FILES } from '../behaviour/scenarios.ts';
import { evaluate } from '../evaluate.ts';
import { Spending } from './spending.ts';

// A developer's own keys must not reach even a local script.
vi.stubEnv('OPENAI_API_KEY', '').stubEnv('ANTHROPIC_API_KEY', 'test');

const deep = Array.from({ length: 30 }, (_, index) => [`crew/ranks/rank-${index}.md`, `# Rank ${index}\n\nText.`]);
const map = await mapOf({ ...BEHAVIOUR_FILES, ...Object.fromEntries(deep) });
const { questions } = parseQuestions(
  'questions.yaml',
  `- {question: How much shore leave do I get?, gold: [crew/shore-leave]}
- {question: When are lifeboat drills held?, gold: [vessels/drills]}
- {question: When do wages arrive?, gold: [money/pay-day]}
- {question: Which receipts do I keep?, gold: [money/receipts]}`,
);

/** Stands in for a model: it asks once, reads the first document that it is shown, and cites it. */
function firstShown(question, tools, replies) {
  const [shown] = /\b(crew|money|vessels)\/[\w-]+/.exec(replies[0] ?? '') ?? [];
  const walk = /^walk: (\S+)/.exec(replies[0] ?? '')?.[1];
  if (replies.length === 0)
    return tools.includes('search') ? ['search', { query: question }] : ['map_start', { question }];
  if (replies.length === 1 && walk) {
    return shown
      ? ['map_read', { walk, why: 'it comes first', ids: [shown] }]
      : ['map_table', { walk, why: 'a guess', ids: ['crew'] }];
  }
  return `SOURCES: ${shown ?? 'none'}`;
}

/** Speaks both protocols. `script` gives an answer, a tool call, or an HTTP status. */
async function endpoint(script = firstShown) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push(body);
    const parts = body.messages.flatMap((message) => (Array.isArray(message.content) ? message.content : message));
    const replies = parts
      .filter(({ role, type }) => role === 'tool' || type === 'tool_result')
      .map(({ content }) => content);
    const [, question] = /Question: ([^"]*)/.exec(JSON.stringify(body.messages));
    const move = script(
      question,
      body.tools.map((tool) => tool.name ?? tool.function.name),
      replies,
    );
    response.writeHead(typeof move === 'number' ? move : 200, { 'content-type': 'application/json' });
    if (typeof move === 'number') return response.end('{"error":{"message":"out of order"}}');
    response.end(
      JSON.stringify((request.url.endsWith('/messages') ? anthropic : openai)(move, `call${requests.length}`)),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    requests,
    options: { model: 'openai:script', endpoint: `http://127.0.0.1:${server.address().port}`, out: folderOf() },
  };
}

function openai(move, id) {
  const calls = Array.isArray(move) && [
    { id, type: 'function', function: { name: move[0], arguments: JSON.stringify(move[1]) } },
  ];
  const message = { role: 'assistant', ...(calls ? { tool_calls: calls } : { content: move }) };
  return {
    choices: [{ message, finish_reason: calls ? 'tool_calls' : 'stop' }],
    usage: { prompt_tokens: 90, completion_tokens: 10 },
  };
}

function anthropic(move, id) {
  const part = Array.isArray(move)
    ? { type: 'tool_use', id, name: move[0], input: move[1] }
    : { type: 'text', text: move };
  const stop_reason = part.text ? 'end_turn' : 'tool_use';
  return { type: 'message', content: [part], stop_reason, usage: { input_tokens: 90, output_tokens: 10 } };
}

test.each(['openai:script', 'anthropic:claude-sonnet-4-5'])(
  '%s walks the real server, and its rival only searches',
  async (model) => {
    const { options, requests } = await endpoint();
    const { arms } = await evaluate(map, questions, { ...options, model, arms: ['walk', 'search'] });
    expect(arms.walk).toMatchObject({ n: 4, top1: 1, cost: { calls: 2, inputTokens: 270, outputTokens: 30 } });
    expect(arms.search).toMatchObject({ n: 4, top1: 1, cost: { calls: 1, inputTokens: 180 } });
    const fresh = requests.filter(({ messages }) => messages.filter(({ role }) => role !== 'system').length === 1);
    expect(fresh).toHaveLength(8);
    expect(JSON.stringify(requests[0])).toContain('Areas of Ferry company handbook');
    expect(JSON.stringify(requests.at(-1))).not.toMatch(/map_|Areas of/);
  },
);

test('without the shortlist the router is out of reach, and flat tables show what folded ones do not', async () => {
  const { options, requests } = await endpoint();
  const { arms } = await evaluate(map, questions.slice(0, 1), { ...options, arms: ['walk-plain', 'walk-plain-flat'] });
  expect(arms['walk-plain'].misses[0].route.map((step) => step.split(' ')[0])).toEqual(['map_start', 'map_table']);
  expect(JSON.stringify(requests)).not.toContain('map_search');
  expect([requests[2], requests[5]].map((request) => JSON.stringify(request).includes('rank-29'))).toEqual([
    false,
    true,
  ]);
});

test.each([[{ maxTokens: 650 }], [{ maxDollars: 0.65, price: [1000, 1000] }]])(
  'a run stops at %j, and resumes',
  async (cap) => {
    const { options, requests } = await endpoint();
    const stopped = await evaluate(map, questions, { ...options, ...cap, arms: ['walk', 'search'] });
    expect(stopped.arms.walk).toMatchObject({
      n: 2,
      unfinished: { questions: 2, why: expect.stringContaining('cap') },
    });
    expect(stopped.arms.search).toMatchObject({ n: 0, top1: null, unfinished: { questions: 4 } });
    expect(requests).toHaveLength(7);
    const resumed = await evaluate(map, questions, { ...options, arms: ['walk'] });
    expect(resumed.arms.walk).toMatchObject({ n: 4, top1: 1, unfinished: undefined });
    expect(requests).toHaveLength(7 + 6);
  },
);

test('a failed conversation is not scored, and only it is run again', async () => {
  let broken = /wages/;
  const { options, requests } = await endpoint((question, ...rest) =>
    broken.test(question) ? 400 : firstShown(question, ...rest),
  );
  const run = async (more?) => (await evaluate(map, questions, { ...options, arms: ['walk'], ...more })).arms.walk;
  expect(await run()).toMatchObject({ n: 3, top1: 1, unfinished: { questions: 1, why: '3 failed: out of order' } });
  [broken, requests.length] = [/never/, 0];
  expect(await run()).toMatchObject({ n: 4, unfinished: undefined });
  expect(requests).toHaveLength(3);
  [broken, requests.length] = [/./, 0];
  expect(await run({ model: 'openai:another' })).toMatchObject({ n: 0, unfinished: { questions: 4 } });
  expect(requests).toHaveLength(3);
});

test('a model that never stops calling, or calls a tool that is not there, has given no answer', async () => {
  const { options, requests } = await endpoint((_, __, replies) => [
    replies.length === 0 ? 'nonsense' : 'map_read',
    {},
  ]);
  const { arms } = await evaluate(map, questions, { ...options, arms: ['walk'], maxTurns: 3, sample: 1 });
  expect(arms.walk).toMatchObject({ n: 1, sample: 1, top1: 0, outcomes: { unclear: 1 }, cost: { refusedCalls: 2 } });
  expect(requests).toHaveLength(3);
});

test('behaviour is scored from real walks', async () => {
  const { options } = await endpoint();
  const { rows } = behaviourGrid(await runBehaviour({ ...options, arms: ['walk'] }, new Spending({}), () => {}));
  expect(Object.fromEntries(rows)).toMatchObject({ 'began at hop 0': '5 of 5', 'read past the false line': '0 of 2' });
});

const AGENT = `
import { readFileSync } from 'node:fs';
import { Client } from '${import.meta.resolve('@modelcontextprotocol/sdk/client/index.js')}';
import { StreamableHTTPClientTransport } from '${import.meta.resolve('@modelcontextprotocol/sdk/client/streamableHttp.js')}';
const { url } = JSON.parse(readFileSync(process.env.FINGERPOST_MCP_CONFIG, 'utf8')).mcpServers.documents;
const client = new Client({ name: 'agent', version: '1' });
await client.connect(new StreamableHTTPClientTransport(new URL(url)));
const question = readFileSync(0, 'utf8').split('Question: ')[1];
const { content } = await client.callTool({ name: 'map_start', arguments: { question } });
const result = 'SOURCES: ' + /crew\\/[\\w-]+/.exec(content[0].text);
console.log(process.argv[2] ? JSON.stringify({ result, usage: { input_tokens: 5, cache_read_input_tokens: 2 } }) : result);
await client.close();`;

test("any agent's command line can walk, and its tokens are counted or else estimated", async () => {
  const out = folderOf({ 'agent.mjs': AGENT });
  const run = async (agent, more?) =>
    (await evaluate(map, questions.slice(0, 1), { agent, out, arms: ['walk'], ...more })).arms.walk;
  const node = `"${process.execPath}"`;
  const command = `${node} "${join(out, 'agent.mjs')}"`;
  expect(await run(command)).toMatchObject({ top1: 1, cost: { calls: 1, tokensEstimated: true } });
  expect(await run(`${command} json`)).toMatchObject({ top1: 1, cost: { inputTokens: 7 } });
  expect((await run(`${node} -e "process.exit(3)"`)).unfinished.why).toContain('exited with 3');
  expect((await run(`${node} -e "setTimeout(() => {}, 1e6)"`, { timeout: 1 })).unfinished.why).toContain(
    'no answer in 1 s',
  );
});
