import { expect, test, vi } from 'vitest';
import { parseFile } from './file.ts';
import { memoiseParse } from './memo.ts';

test('a text is parsed once while it is among the last four of its file', () => {
  const parse = vi.fn(parseFile);
  const memo = memoiseParse(parse, [{ text: 'a', file: parseFile('x.md', 'a') }]);
  for (const text of 'abacdeab') expect(memo('x.md', text).body).toBe(text);
  expect(memo('y.md', 'a').path).toBe('y.md');
  expect(parse.mock.calls.map(([, text]) => text).join('')).toBe('bcdeba');
});
