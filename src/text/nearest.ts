import { distance } from 'fastest-levenshtein';
import { keyOf, nameOf } from '../model/id.ts';

/** The candidates that someone who wrote `given` may have meant, best first. A right name in a wrong folder counts. */
export function nearest(given: string, candidates: Iterable<string>, count = 1): string[] {
  const key = keyOf(given.slice(0, 300));
  const name = nameOf(key);
  const scored: { candidate: string; cost: number }[] = [];
  for (const candidate of candidates) {
    const other = keyOf(candidate);
    const byName = nameCost(name, nameOf(other));
    if (byName <= 0.45) scored.push({ candidate, cost: byName + relativeDistance(key, other) / 2 });
  }
  return scored
    .sort((a, b) => a.cost - b.cost)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}

function nameCost(a: string, b: string): number {
  if (a === b) return 0;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  if (short.length >= 4 && long.includes(short)) return 0.4 * (1 - short.length / long.length);
  if (short.length < long.length / 2) return 1;
  // Two swapped letters are two edits, which is too many for a short word.
  const cost = relativeDistance(a, b);
  return cost <= 0.5 && a.length === b.length && [...a].sort().join() === [...b].sort().join() ? cost / 2 : cost;
}

function relativeDistance(a: string, b: string): number {
  return distance(a, b) / Math.max(a.length, b.length, 1);
}
