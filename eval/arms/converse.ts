import { estimateTokenCount } from 'tokenx';
import { serveOverHttp } from '../../mcp/node/http.ts';
import type { Tool } from '../../mcp/tools/tool.ts';
import type { PublishedMap } from '../../src/query/map.ts';
import type { Walker } from '../../src/query/walk/walker.ts';
import { type Agent, citedSources, writePrompt } from '../agents/agent.ts';
import type { Spending } from '../agents/spending.ts';
import type { Toolset } from '../agents/toolsets.ts';
import type { Arm, Call, Usage } from '../arm.ts';

export interface Setup {
  map: PublishedMap;
  walker: Walker;
  toolset: Toolset;
  agent: Agent;
  spending: Spending;
}

/** A model and the real MCP server. Each question has a new conversation, and a server on a port of its own. */
export function conversationArm(how: string, { map, walker, toolset, agent, spending }: Setup): Arm {
  return {
    about: `${agent.name}, ${how}`,
    identity: JSON.stringify([agent.identity, how, toolset]),
    attempt: async (asked) => {
      spending.check();
      const calls: Call[] = [];
      const tools = toolset.tools.map((tool) => recorded(tool, calls));
      const server = await serveOverHttp(walker, { ...toolset, tools, port: 0 });
      const prompt = writePrompt(asked);
      const reply = await agent
        .converse(prompt, server.url)
        .catch((error: unknown) => {
          // A conversation that broke off has still been paid for.
          if (!agent.metered) spending.add(estimate(prompt, calls, ''));
          throw error;
        })
        .finally(() => server.close());
      const { answer, usage = estimate(prompt, calls, answer) } = reply;
      if (!agent.metered) spending.add(usage);
      const cited = citedSources(answer);
      return {
        ids: await namedIds(map, cited ?? []),
        outcome: cited === undefined ? 'unclear' : cited.length > 0 ? 'match' : 'none',
        route: calls.map(describeCall),
        conversation: { calls, answer, usage },
      };
    },
  };
}

/** The server's own log has only the steps that it took. Behaviour also shows in those that it refused. */
function recorded(tool: Tool, calls: Call[]): Tool {
  return {
    ...tool,
    run: async (args, walker) => {
      const call: Call = { tool: tool.name, args, reply: '' };
      calls.push(call);
      try {
        const { text, refused } = await tool.run(args, walker);
        Object.assign(call, { reply: text, refused });
        return { text, refused };
      } catch (error) {
        Object.assign(call, { reply: (error as Error).message, refused: true });
        throw error;
      }
    },
  };
}

function estimate(prompt: string, calls: Call[], answer: string): Usage {
  return {
    inputTokens: estimateTokenCount([prompt, ...calls.map(({ reply }) => reply)].join('\n')),
    outputTokens: estimateTokenCount([answer, ...calls.map(({ args }) => JSON.stringify(args))].join('\n')),
    estimated: true,
  };
}

/** A model may cite an alias, a section or a page's URL. What the map lacks keeps its place, as a wrong answer. */
async function namedIds(map: PublishedMap, cited: string[]): Promise<string[]> {
  const readId = async (reference: string): Promise<string> => (await map.find(reference))?.row.id ?? reference;
  return [...new Set(await Promise.all(cited.map(readId)))];
}

function describeCall({ tool, args, refused, reply }: Call): string {
  const { walk: _, ...shown } = args;
  return `${tool} ${JSON.stringify(shown)}${refused ? ` was refused: ${reply.split('\n')[0]}` : ''}`;
}
