/* For the tests that open what a release wrote. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { folderOf, runCli } from './fixtures.ts';

export function locateStored(path: string): string {
  return join(import.meta.dirname, '../../fixtures', path);
}

/** What a command prints. It must succeed. */
export async function output(args: string[], env: Record<string, string> = {}): Promise<string> {
  const { code, stdout, stderr } = await runCli(args, { env });
  expect(code, stderr + stdout).toBe(0);
  return stdout;
}

/** The environment for a copy of a stored log, because a step adds to it. */
export function copyWalkLog(format: string): Record<string, string> {
  const folder = folderOf();
  cpSync(locateStored(`${format}/walks`), folder, { recursive: true });
  return { FINGERPOST_WALKS_DIR: folder };
}
