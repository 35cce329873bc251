import type { Client } from '@modelcontextprotocol/client';
import type { ModelMessage, ToolSet } from 'ai';
import { estimateTokenCount } from 'tokenx';
import type { OpenedModel } from '../../src/change/open-model.ts';
import { FingerpostError } from '../../src/model/diagnostic.ts';
import type { Usage } from '../arm.ts';
import type { Agent } from './agent.ts';
import type { Spending } from './spending.ts';

export interface Turns {
  /** Requests to the model in one conversation. A model that is still calling tools then has given no answer. */
  maxTurns: number;
  /** Tokens and time for one request. */
  maxReply: number;
  seconds: number;
}

/** A model behind an API, joined to the server by a real MCP client. */
export async function endpointAgent(opened: OpenedModel, spending: Spending, turns: Turns): Promise<Agent> {
  const { name, ai, model } = opened;
  const { Client, StreamableHTTPClientTransport } = await importClient();
  spending.requirePrice();
  return {
    name,
    identity: JSON.stringify([name, turns.maxTurns, turns.maxReply]),
    metered: true,
    converse: async (prompt, url) => {
      const client = new Client({ name: 'fingerpost-eval', version: '1' }, { versionNegotiation: { mode: 'auto' } });
      await client.connect(new StreamableHTTPClientTransport(new URL(url)));
      try {
        const tools = await declareTools(client, ai);
        const messages: ModelMessage[] = [{ role: 'user', content: prompt }];
        const usage = { inputTokens: 0, outputTokens: 0 };
        for (let turn = 0; turn < turns.maxTurns; turn++) {
          spending.check();
          const result = await ai.generateText({
            model,
            instructions: client.getInstructions(),
            messages,
            tools,
            maxOutputTokens: turns.maxReply,
            abortSignal: AbortSignal.timeout(turns.seconds * 1000),
          });
          const used = readUsage(result.usage, messages, result.responseMessages);
          spending.add(used);
          Object.assign(usage, used, {
            inputTokens: usage.inputTokens + used.inputTokens,
            outputTokens: usage.outputTokens + used.outputTokens,
          });
          if (result.toolCalls.length === 0) return { answer: result.text, usage };
          messages.push(...result.responseMessages);
        }
        return { answer: '', usage };
      } finally {
        await client.close();
      }
    },
  };
}

/** Some servers count nothing, and the cap must still hold. */
function readUsage({ inputTokens, outputTokens }: Partial<Usage>, sent: ModelMessage[], got: ModelMessage[]): Usage {
  if (inputTokens) return { inputTokens, outputTokens: outputTokens ?? 0 };
  const count = (messages: ModelMessage[]): number => estimateTokenCount(JSON.stringify(messages));
  return { inputTokens: count(sent), outputTokens: count(got), estimated: true };
}

async function declareTools(client: Client, ai: OpenedModel['ai']): Promise<ToolSet> {
  const { tools } = await client.listTools();
  return Object.fromEntries(
    tools.map(({ name, description, inputSchema }) => [
      name,
      ai.dynamicTool({
        description,
        inputSchema: ai.jsonSchema(inputSchema as Parameters<typeof ai.jsonSchema>[0]),
        execute: async (args) => {
          const { content } = await client.callTool({ name, arguments: args as Record<string, unknown> });
          return content.map((part) => (part.type === 'text' ? part.text : '')).join('\n');
        },
      }),
    ]),
  );
}

async function importClient(): Promise<typeof import('@modelcontextprotocol/client')> {
  try {
    return await import('@modelcontextprotocol/client');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new FingerpostError(
      'A model needs an MCP client to walk. Where Fingerpost is installed, run: npm install @modelcontextprotocol/client',
    );
  }
}
