// What .mcp.json runs: the MCP server on the example map, which is built first if need be.
import { buildExample } from './example/build.ts';

const map = await buildExample('map');
if (!map) process.exit(1);
process.argv.splice(2, 0, 'mcp', map);
await import('../src/cli/main.ts');
