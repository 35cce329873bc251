import { expect, test } from 'vitest';
import { seeded } from '../random.ts';
import { paired, wilson } from './statistics.ts';

test.each([
  [5, 10, 0.2366, 0.7634],
  [0, 20, 0, 0.1611],
  [20, 20, 0.8389, 1],
  [81, 263, 0.2553, 0.3662],
])('the Wilson interval of %i in %i', (hits, n, low, high) => {
  expect(wilson(hits, n)).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
});

test('a paired difference counts only the questions on which the arms differ', () => {
  const pairs = [...Array(80).fill([true, true]), ...Array(15).fill([true, false]), ...Array(5).fill([false, true])];
  const { difference, wins, losses, interval } = paired(pairs);
  expect([difference, wins, losses]).toEqual([0.1, 15, 5]);
  expect(interval[0]).toBeGreaterThan(0);
  expect(paired(Array(10).fill([true, true])).interval[0]).toBeLessThan(0);
});

test('the paired interval holds the true difference about 95 times in 100', () => {
  const random = seeded(7);
  let held = 0;
  for (let trial = 0; trial < 2000; trial++) {
    const draws = Array.from({ length: 100 }, () => random.between(1, 100));
    const [low, high] = paired(draws.map((draw) => [draw <= 75, draw > 15 && draw <= 80])).interval;
    if (low <= 0.1 && 0.1 <= high) held++;
  }
  expect(held / 2000).toBeGreaterThan(0.93);
  expect(held / 2000).toBeLessThan(0.975);
});
