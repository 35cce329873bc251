/** How much two texts share, from 0 to 1, by their sets of words or of word pairs (Dice's coefficient). */
export function similarity<Item>(a: Set<Item>, b: Set<Item>): number {
  return (2 * a.intersection(b).size) / Math.max(a.size + b.size, 1);
}
