export interface Random {
  /** A whole number from `min` through `max`. */
  between(min: number, max: number): number;
  pick<T>(items: readonly T[]): T;
  shuffled<T>(items: readonly T[]): T[];
}

/** The same seed gives the same choices on every machine (the Park-Miller generator). */
export function seeded(seed: number): Random {
  const modulus = 2 ** 31 - 1;
  let state = (Math.abs(seed) % (modulus - 1)) + 1;
  const next = (): number => {
    state = (state * 48271) % modulus;
    return state / modulus;
  };
  // The first values of neighbouring seeds are alike.
  for (let skipped = 0; skipped < 8; skipped++) next();
  const between = (min: number, max: number): number => min + Math.floor(next() * (max - min + 1));
  return {
    between,
    pick: <T>(items: readonly T[]): T => items[between(0, items.length - 1)] as T,
    shuffled: (items) =>
      items
        .map((item) => ({ item, key: next() }))
        .sort((a, b) => a.key - b.key)
        .map(({ item }) => item),
  };
}
