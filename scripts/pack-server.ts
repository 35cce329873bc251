// Makes fingerpost-server-VERSION.tgz: the commands that serve or walk a built map, and `fingerpost/server`, with no dependencies.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { step } from './launcher/child.js';
import { ROOT } from './launcher/places.js';

const folder = mkdtempSync(join(tmpdir(), 'fingerpost-server-'));
const { version, license, type, engines } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

async function bundle(entry: string, name: string, target: 'node' | 'webworker'): Promise<void> {
  // The licences of what is bundled go with it.
  const options = { outDir: join(folder, name), target: 'esnext', license: { fileName: 'LICENSES.md' } };
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: 'warn',
    ssr: {
      noExternal: true,
      target,
      resolve: target === 'webworker' ? { conditions: ['workerd', 'module', 'browser'] } : {},
    },
    build: {
      ...options,
      ssr: join(ROOT, entry),
      emptyOutDir: true,
      rolldownOptions: { output: { entryFileNames: 'index.js' } },
    },
  });
}

await bundle('src/cli/reader.ts', 'command', 'node');
await bundle('mcp/host/index.ts', 'handler', 'webworker');
writeFileSync(join(folder, 'cli.js'), "#!/usr/bin/env node\nimport './command/index.js';\n");
cpSync(join(ROOT, 'LICENSE'), join(folder, 'LICENSE'));
const manifest = {
  name: 'fingerpost-server',
  version,
  description: 'Serves and walks a map that Fingerpost has built.',
  license,
  type,
  engines,
  bin: { fingerpost: 'cli.js' },
  exports: { '.': './handler/index.js' },
};
writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
const isPacked = await step('npm', ['pack', folder, '--silent', '--pack-destination', resolve(process.argv[2] ?? '.')]);
rmSync(folder, { recursive: true });
if (!isPacked) process.exitCode = 1;
