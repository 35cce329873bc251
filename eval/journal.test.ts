import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf } from '../src/testing/fixtures.ts';
import { Journal } from './journal.ts';

test('a journal survives a torn line, and passes over another version', async () => {
  const file = join(folderOf(), 'new', 'journal.jsonl');
  await new Journal(file).once(['a'], async () => 1);
  appendFileSync(file, '{"v":99}\n{"v":1,"key":"to');
  await new Journal(file).once(['b'], async () => 2);
  const journal = new Journal(file);
  expect([await journal.once(['a'], async () => 0), journal.recall(['b']), journal.recall(['c'])]).toEqual([
    1,
    2,
    undefined,
  ]);
});
