import { expect, test } from 'vitest';
import { Cache } from './cache.ts';

function counting(capacity) {
  const cache = new Cache(capacity);
  const loads = [];
  const get = (key) => cache.get(key, async () => ({ value: loads.push(key), size: 4 }));
  return { cache, loads, get };
}

test('past its size, the cache drops what was used longest ago', async () => {
  const { loads, get } = counting(10);
  for (const key of 'abacab') await get(key);
  expect(loads.join('')).toBe('abcb');
});

test('callers share one load, and a failed one is forgotten', async () => {
  const { cache, loads, get } = counting(10);
  await expect(cache.get('a', () => Promise.reject(new Error('lost')))).rejects.toThrow('lost');
  await Promise.all([get('a'), get('a')]);
  expect(loads).toEqual(['a']);
});

test('a value past the whole size is kept, and a load that it pushes out still ends', async () => {
  const { cache, loads } = counting(10);
  const slow = Promise.withResolvers();
  const waiting = cache.get('slow', () => slow.promise);
  const large = () => cache.get('large', async () => ({ value: loads.push('large'), size: 50 }));
  expect([await large(), await large()]).toEqual([1, 1]);
  slow.resolve({ value: 'late', size: 0 });
  expect(await waiting).toBe('late');
});
