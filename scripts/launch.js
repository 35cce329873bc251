// Runs a file of this checkout, or a dependency's command, on a Node that is new enough and with the dependencies
// in place. It runs before anything is installed, so it is plain JavaScript for Node 20 with no imports from outside.
// It writes to stderr alone and never reads stdin: both may carry the MCP protocol.
import { join } from 'node:path';
import { exitLike, run, SetupError, say } from './launcher/child.js';
import { commandFile, ensureDependencies } from './launcher/dependencies.js';
import { ensureNode, environmentFor } from './launcher/node.js';
import { CACHE, ROOT } from './launcher/places.js';

try {
  const [program, ...args] = process.argv.slice(2);
  if (!program) throw new SetupError('Usage: node scripts/launch.js <file or command> [arguments]');
  const node = await ensureNode();
  await ensureDependencies(node);
  const file = join(ROOT, /\.[cm]?[jt]s$/.test(program) ? program : commandFile(program));
  const env = { NODE_COMPILE_CACHE: join(CACHE, 'compiled'), ASTRO_TELEMETRY_DISABLED: '1', ...environmentFor(node) };
  exitLike(await run(node, [file, ...args], { env, stdio: 'inherit' }));
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  say(error.message);
  process.exitCode = 2;
}
