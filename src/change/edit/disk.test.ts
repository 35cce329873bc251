import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf } from '../../testing/fixtures.ts';
import { writeTogether } from './disk.ts';

it('leaves every file as it was when one cannot be written', async () => {
  const dir = folderOf({ 'old.md': 'old', blocker: 'a file, not a folder' });
  const files = ['old.md', 'new/page.md', 'blocker/page.md'].map((path) => [join(dir, path), 'new']);
  await expect(writeTogether(new Map(files))).rejects.toThrow(/Nothing was changed/);
  expect(readdirSync(dir).sort()).toEqual(['blocker', 'old.md']);
  expect(readFileSync(join(dir, 'old.md'), 'utf8')).toBe('old');
});
