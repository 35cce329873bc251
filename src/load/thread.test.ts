import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { folderOf } from '../testing/fixtures.ts';
import { startThreads } from './thread.ts';

async function start(script) {
  const thread = await startThreads(pathToFileURL(join(folderOf({ 'work.mjs': script }), 'work.mjs')));
  onTestFinished(() => thread.destroy());
  return thread;
}

test('work begins in the order in which it was sent, as Pagefind needs', async () => {
  const thread = await start(
    'let count = 0; export default (ms) => new Promise((done) => setTimeout(done, ms, count++));',
  );
  const waits = Array.from({ length: 200 }, (_, at) => (at * 7) % 20);
  expect(await Promise.all(waits.map((ms) => thread.run(ms)))).toEqual([...waits.keys()]);
});

test('work goes on while this thread is busy', async () => {
  const thread = await start('export default (count) => { Atomics.add(count, 0, 1); Atomics.notify(count, 0); };');
  const count = new Int32Array(new SharedArrayBuffer(4));
  const done = Promise.all([1, 2, 3].map(() => thread.run(count)));
  for (const seen of [0, 1, 2]) Atomics.wait(count, 0, seen, 20_000);
  expect(count[0]).toBe(3);
  await done;
});

test('an error reaches those who wait, and so does being stopped', async () => {
  const thread = await start("export default (fails) => { if (fails) throw new Error('Out of ink'); for (;;); };");
  await expect(thread.run(true)).rejects.toThrow('Out of ink');
  await Promise.all([expect(thread.run(false)).rejects.toThrow(), thread.destroy()]);
});
