import { statSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, writeFiles } from '../../../src/emit/files.ts';

/** The paths of all files under a folder, from that folder, in order. */
export function filesIn(dir: string): string[] {
  return listFolder(dir).sort();
}

export function bytesIn(dir: string): number {
  return filesIn(dir).reduce((sum, path) => sum + statSync(join(dir, path)).size, 0);
}

export function writeTree(dir: string, files: Record<string, string>): void {
  writeFiles(dir, Object.entries(files));
}
