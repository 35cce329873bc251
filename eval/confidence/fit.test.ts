import { expect, test } from 'vitest';
import { seeded } from '../random.ts';
import { fitLogistic } from './fit.ts';

test('the fit finds the odds that made the examples, and gives nothing to a sign that speaks against', () => {
  const random = seeded(1);
  const examples = Array.from({ length: 4000 }, () => {
    const [good, bad] = [(random.between(0, 999) / 1000) * 2, random.between(0, 999) / 1000 / 4];
    const isRight = random.between(0, 999) / 1000 < 1 / (1 + Math.exp(-(-2 + 3 * good - bad * 2)));
    return { signs: [1, good, bad], isRight, weight: 1 };
  });
  const [constant, good, bad] = fitLogistic(examples);
  expect(constant).toBeCloseTo(-2.2, 0);
  expect(good).toBeCloseTo(3, 0);
  expect(bad).toBe(0);
});
