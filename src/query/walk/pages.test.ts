import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { paginate } from './pages.ts';

test('pages stay within the limits, and no text is lost', () => {
  const line = fc
    .tuple(fc.constantFrom('a', 'word ', 'é', '語', '🙂', '\n', 'line\n'), fc.integer({ min: 1, max: 3000 }))
    .map(([unit, count]) => unit.repeat(count));
  const block = fc.record({
    text: fc.array(line, { maxLength: 3 }).map((parts) => parts.join('')),
    tight: fc.boolean(),
    carry: fc.constantFrom(undefined, '§', '§'.repeat(700)),
  });
  fc.assert(
    fc.property(fc.array(block, { maxLength: 6 }), (blocks) => {
      const pages = paginate(blocks);
      for (const page of pages) {
        expect(Buffer.byteLength(page)).toBeLessThanOrEqual(6800);
        expect(page.split('\n').length).toBeLessThanOrEqual(232);
        expect(page.isWellFormed()).toBe(true);
      }
      const bare = (text) => text.replaceAll(' [this line goes on]', '').replace(/[§\n]/g, '');
      expect(bare(pages.join('')) === bare(blocks.map(({ text }) => text).join(''))).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a line that fits a page is never split', () => {
  const lines = Array.from({ length: 40 }, (_, index) => `${index} ${'word '.repeat(500)}end`);
  const pages = paginate([{ text: lines.join('\n'), carry: 'Continued' }]);
  expect(pages.flatMap((page) => page.split('\n')).filter((line) => /^\d/.test(line))).toEqual(lines);
});

test('each later page starts with what its block carries', () => {
  const pages = paginate([{ text: 'A rule.\n'.repeat(900), carry: 'REPLACED', opens: true }]);
  expect(pages.length).toBeGreaterThan(3);
  expect(pages.map((page) => page.startsWith('REPLACED'))).toEqual(pages.map((_, index) => index > 0));
});

test('code that spans pages is fenced on each', () => {
  for (const page of paginate([{ text: `\`\`\`sh\n${'echo\n'.repeat(600)}\`\`\`` }]))
    expect(page.match(/^```/gm)).toHaveLength(2);
});

test('a long warning does not push another off a later page', () => {
  const carry = `DISPUTED: ${'why '.repeat(900)}\nREPLACED`;
  expect(paginate([{ text: 'A rule.\n'.repeat(300), carry }])[1]).toMatch(/^DISPUTED: why .*\nREPLACED\n/);
});
