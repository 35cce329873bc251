import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const ROOT = join(import.meta.dirname, '../..');

export function readFromRoot(path: string): string {
  return existsSync(join(ROOT, path)) ? readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n') : '';
}

/** Writes generated files. With `--check` it writes nothing, and returns the exit code 1 if any is stale. */
export function writeGenerated(files: Record<string, string>, args: string[]): number {
  const stale = Object.entries(files).filter(([path, text]) => readFromRoot(path) !== text);
  for (const [path, text] of stale) {
    if (args.includes('--check')) {
      console.error(`${path} is out of date. Run: npm run generate`);
      continue;
    }
    mkdirSync(dirname(join(ROOT, path)), { recursive: true });
    writeFileSync(join(ROOT, path), text);
  }
  return Number(args.includes('--check') && stale.length > 0);
}
