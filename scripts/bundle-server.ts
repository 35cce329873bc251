import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { build } from 'vite';

/**
 * Replaces the compiled `mcp` command with a bundle of Fingerpost's own modules. An agent's client starts the server
 * for every conversation, and finding a hundred small files takes longer than running them. Packages stay outside.
 */
export async function bundleServer(dist: string): Promise<void> {
  const entry = join(dist, 'src/cli/commands/mcp.js');
  const outDir = dirname(entry);
  // The command line knows a FingerpostError by its class, and a module that asks where it lies cannot be moved.
  const staysPut = (file: string): boolean =>
    relative(dist, file) === join('src/model/diagnostic.js') || readFileSync(file, 'utf8').includes('import.meta');
  await build({
    configFile: false,
    root: dist,
    publicDir: false,
    logLevel: 'warn',
    build: {
      ssr: entry,
      outDir,
      emptyOutDir: false,
      target: 'esnext',
      rolldownOptions: {
        external: (id, _, resolved) =>
          resolved ? isAbsolute(id) && staysPut(id) : /^[\w@]/.test(id) && !isAbsolute(id),
        makeAbsoluteExternalsRelative: false,
        output: {
          entryFileNames: 'mcp.js',
          chunkFileNames: 'mcp.[name].js',
          paths: (id) => (isAbsolute(id) ? relative(outDir, id).replaceAll(sep, '/') : id),
        },
      },
    },
  });
}
