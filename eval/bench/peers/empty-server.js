// The floor under the MCP server: the same SDK and transport, and one tool that does nothing.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

serveStdio(() => {
  const server = new McpServer({ name: 'empty', version: '1.0.0' });
  server.registerTool('nothing', { description: 'Does nothing.' }, () => ({ content: [{ type: 'text', text: '' }] }));
  return server;
});
