import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFlatYaml } from './flat-yaml.ts';
import { readYaml } from './yaml.ts';

const pick = (...options) => fc.constantFrom(...options);
const scrap = fc.oneof(
  { weight: 8, arbitrary: pick('a', 'Größe', '休暇', '007', ' ', 'true', 'null', 'b c') },
  pick(...':#"\'\\-,[]{}&*!|>%@`?~<=.：\t\u00a0\u0085\u2028\ufeff'),
);
const words = fc.array(scrap, { maxLength: 4 }).map((scraps) => scraps.join(''));
const line = fc
  .tuple(
    pick('title', 'use_when', 'useWhen', 'a-b', 'null', 'constructor', 'y'),
    pick(': ', ': ', ':  ', ':'),
    words,
    pick('', '', '"'),
  )
  .map(([key, colon, text, quote]) => `${key}${colon}${quote}${text}${quote}`);

test('what the short way reads, the whole parser reads the same', async () => {
  const texts = fc.sample(fc.array(fc.oneof({ weight: 6, arbitrary: line }, pick('')), { maxLength: 3 }), {
    seed: 1,
    numRuns: 10_000,
  });
  let taken = 0;
  for (const text of (await texts).map((lines) => `${lines.join('\n')}\n`)) {
    const flat = readFlatYaml(text, 2);
    if (!flat) continue;
    taken++;
    // A closing comment changes nothing, but takes the whole parser to read.
    const whole = readYaml(`${text}# end`, { file: 'a.md', rule: 'front-matter', firstLine: 2 });
    expect({ ...flat, problems: [] }, text).toEqual(whole);
  }
  expect(taken).toBeGreaterThan(500);
});
