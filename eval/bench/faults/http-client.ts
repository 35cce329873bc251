import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';

export type CallTool = (name: string, args: Record<string, unknown>) => Promise<string>;

const PATIENCE_MS = 120_000;

/** Calls tools on a stateless server, and throws on any error. An SDK client would use more processor than the server. */
export function httpClient(url: string): { call: CallTool; close(): void } {
  const agent = new Agent({ keepAlive: true });
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    'mcp-protocol-version': '2025-06-18',
  };
  const call: CallTool = async (name, args) => {
    const sent = request(url, { method: 'POST', agent, headers, timeout: PATIENCE_MS });
    sent.once('timeout', () => sent.destroy(new Error(`${name} got no reply.`)));
    // Every call has the same id, as the first calls of separate clients do.
    sent.end(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } }));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const body = await text(response);
    const { result } = response.statusCode === 200 ? JSON.parse(/^data: (.*)$/m.exec(body)?.[1] ?? body) : {};
    if (!result || result.isError) throw new Error(`${name} failed (${response.statusCode}): ${body.slice(0, 400)}`);
    return result.content[0].text;
  };
  return { call, close: () => agent.destroy() };
}
