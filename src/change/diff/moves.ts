import type { Corpus, MapNode } from '../../model/corpus.ts';
import { nameOf, ROOT_ID } from '../../model/id.ts';
import type { Moves } from '../gate.ts';
import { joinPlainText } from '../plain-text.ts';

/** Pairs each id that is gone with the new one that took its place: by alias, by its text, or with its area. */
export function findMoves(before: Corpus, after: Corpus): Moves {
  const gone = [...before.nodes.values()].filter(({ id }) => !after.nodes.has(id));
  const fresh = new Set([...after.nodes.keys()].filter((id) => !before.nodes.has(id)));
  const moves: Moves = new Map();
  const pair = (guess: (node: MapNode) => string | undefined, nodes = gone): void => {
    for (const node of nodes) {
      const id = moves.has(node.id) ? undefined : guess(node);
      if (id !== undefined && fresh.delete(id)) moves.set(node.id, id);
    }
  };
  const byText = Map.groupBy(fresh, (id) => textOf(after.nodes.get(id)));
  byText.delete('');
  pair(({ id }) => after.find(id)?.id);
  pair((node) => {
    const same = byText.get(textOf(node))?.filter((id) => fresh.has(id));
    return same?.find((id) => nameOf(id) === nameOf(node.id)) ?? same?.[0];
  });
  // An area went where most of its rows went, and a row went with its area.
  pair(({ children }) => {
    const homes = Map.groupBy(children, (child) => after.nodes.get(moves.get(child) ?? '')?.parent);
    return [...homes].find(([, moved]) => moved.length * 2 > children.length)?.[0];
  }, gone.toReversed());
  pair(({ id, parent = ROOT_ID }) => (moves.has(parent) ? `${moves.get(parent)}/${nameOf(id)}` : undefined));
  return moves;
}

function textOf(node: MapNode | undefined): string {
  return node ? joinPlainText(node).trim() : '';
}
