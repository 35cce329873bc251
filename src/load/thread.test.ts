import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { folderOf } from '../testing/fixtures.ts';
import { Thread } from './thread.ts';

function threadOf(work) {
  const script = `import { answerWith } from '${new URL('./thread.ts', import.meta.url)}';\nanswerWith(${work});`;
  const thread = new Thread(pathToFileURL(join(folderOf({ 'work.mjs': script }), 'work.mjs')));
  onTestFinished(() => thread.stop());
  return thread;
}

test('each question gets its own answer, whichever is ready first', async () => {
  const thread = threadOf('(ms) => new Promise((done) => setTimeout(done, ms, ms))');
  expect(await Promise.all([50, 0, 20].map((ms) => thread.ask(ms)))).toEqual([50, 0, 20]);
});

test.for(['', 'async '])('an error in %swork reaches those who wait, and those who ask later', async (kind) => {
  const thread = threadOf(`${kind}() => { throw new Error('Out of ink'); }`);
  await Promise.all([1, 2].map((input) => expect(thread.ask(input)).rejects.toThrow('Out of ink')));
  await expect(thread.ask(3)).rejects.toThrow('Out of ink');
});

test('a thread that is stopped at work leaves nobody waiting', async () => {
  const thread = threadOf('() => { for (;;); }');
  await Promise.all([expect(thread.ask(1)).rejects.toThrow('ended before'), thread.stop()]);
});
