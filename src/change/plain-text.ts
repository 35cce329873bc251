import type { MapNode } from '../model/corpus.ts';

export function joinPlainText(node: MapNode): string {
  return node.sections.map(({ heading, plain }) => `${heading}\n${plain}`).join('\n');
}
