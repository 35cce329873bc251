import { expect, test } from 'vitest';
import { stressSet } from '../corpus.ts';
import { evaluate } from '../evaluate.ts';
import { generateStress } from './generate.ts';

test('the router alone gets codes, declared words and revisions right, and does not guess at the rest', async () => {
  const { map, questions } = await stressSet(generateStress({ seed: 3 }));
  const { route, bm25 } = (await evaluate(map, questions, { hideDates: true })).arms;
  for (const kind of ['code', 'declared', 'two-back', 'current'])
    expect(route.kinds[kind].top1, kind).toBeGreaterThanOrEqual(0.99);
  const { matches, n, reached } = route.kinds.undeclared;
  expect(matches.wrong / n).toBeLessThanOrEqual(0.01);
  expect(reached).toBeGreaterThan(0.85);
  expect(route.declined).toBeGreaterThanOrEqual(0.95);
  // A rival that failed on codes would be broken, not beaten.
  expect(bm25.kinds.code.top1).toBeGreaterThanOrEqual(0.99);
});
