import { expect, test } from 'vitest';
import { start, succeeded } from './program.ts';

const options = { cwd: import.meta.dirname, env: process.env };
const HOLD = 'globalThis.held = Buffer.alloc(150 * 2 ** 20, 1); setInterval(() => {}, 1000);';

test.runIf(process.platform === 'linux')('memory is summed over a tree, and a cap ends all of it', async () => {
  // Neither process reaches the cap alone. The child shares the pipes, so the program ends only when both have.
  const parent = `child_process.spawn(process.execPath, ['-e', '${HOLD}'], { stdio: 'inherit' }); ${HOLD}`;
  const { signal, peakMB } = await start([process.execPath, '-e', parent], { ...options, memoryCap: 300 }).ended;
  expect(signal).toBe('SIGKILL');
  expect(peakMB).toBeGreaterThan(300);
});

test('a program that fails gives its words, and no figure', async () => {
  const program = start([process.execPath, '-e', 'console.error("No pages."); process.exit(3)'], options);
  await expect(succeeded(program)).rejects.toThrow('exit code 3: No pages.');
});
