import type { MapNode } from '../model/corpus.ts';

/** How much two texts share, from 0 to 1, by their sets of words (Dice's coefficient). */
export function likeness(a: Set<string>, b: Set<string>): number {
  return (2 * a.intersection(b).size) / Math.max(a.size + b.size, 1);
}

export function plainTextOf(node: MapNode): string {
  return node.sections.map(({ heading, plain }) => `${heading}\n${plain}`).join('\n');
}
