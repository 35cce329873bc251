/** The normal quantile of a 95% interval. */
const Z = 1.959964;

export type Interval = [low: number, high: number];

/** Wilson's 95% score interval, which stays honest at 0 and at n. */
export function wilson(hits: number, n: number): Interval {
  if (n === 0) return [0, 1];
  const centre = (hits + Z ** 2 / 2) / (n + Z ** 2);
  const spread = (Z * Math.sqrt((hits * (n - hits)) / n + Z ** 2 / 4)) / (n + Z ** 2);
  return [hits === 0 ? 0 : centre - spread, hits === n ? 1 : centre + spread];
}

export interface Paired {
  /** The first arm's rate less the second's. */
  difference: number;
  interval: Interval;
  /** Questions that only the first got right, and that only the second did. */
  wins: number;
  losses: number;
}

/** Compares two arms on the same questions, with Agresti and Min's 95% interval (half a count added to each cell). */
export function paired(pairs: [boolean, boolean][]): Paired {
  const wins = pairs.filter(([first, second]) => first && !second).length;
  const losses = pairs.filter(([first, second]) => second && !first).length;
  const n = pairs.length + 2;
  const centre = (wins - losses) / n;
  const spread = (Z * Math.sqrt(wins + losses + 1 - (wins - losses) ** 2 / n)) / n;
  return {
    difference: (wins - losses) / Math.max(pairs.length, 1),
    interval: [Math.max(-1, centre - spread), Math.min(1, centre + spread)],
    wins,
    losses,
  };
}

/** How many of the items pass, in per cent. */
export function share<T>(items: T[], passes: (item: T) => boolean): string {
  return items.length === 0 ? '' : ((100 * items.filter(passes).length) / items.length).toFixed(1);
}
