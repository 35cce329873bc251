import type { MapNode, NavItem } from '../../model/corpus.ts';
import { isBland } from './titles.ts';

/** A group, as the run of pages that it holds. */
interface Span {
  item: NavItem;
  start: number;
  end: number;
}

/** Where a node stands in the navigation. An area stands where the middle one of its pages does. */
export interface Place {
  position: number;
  /** The labels of the groups around it, from the outermost in. */
  groups: string[];
  /** What the navigation calls it. */
  label?: string;
}

/** The place of every node that the navigation lists, or that holds one that it lists. */
export function findPlaces(navigation: NavItem[], nodes: Map<string, MapNode>): Map<string, Place> {
  const listed = new Map<string, { position: number; label: string }>();
  const spans: Span[][] = [];
  const visit = (item: NavItem, above: Span[]): void => {
    const span = { item, start: spans.length, end: 0 };
    const around = item.items.length > 0 ? [...above, span] : above;
    if (item.id !== undefined && !listed.has(item.id)) {
      listed.set(item.id, { position: spans.length, label: item.label });
      spans.push(around);
    }
    for (const inner of item.items) visit(inner, around);
    span.end = spans.length;
  };
  for (const item of navigation) visit(item, []);

  const places = new Map<string, Place>();
  const held = new Map<string, number[]>();
  for (const { id, children } of [...nodes.values()].reverse()) {
    const own = listed.get(id);
    const positions = [...(own ? [own.position] : []), ...children.flatMap((child) => held.get(child) ?? [])];
    held.set(
      id,
      positions.sort((a, b) => a - b),
    );
    const position = positions[Math.floor((positions.length - 1) / 2)];
    if (position === undefined) continue;
    const [groups, names]: [string[], string[]] = [[], []];
    for (const { item, start, end } of spans[position] ?? []) {
      const shared = positions.filter((at) => at >= start && at < end).length;
      if (item.edition || item.label === '' || shared * 2 <= positions.length) continue;
      if (shared < end - start || children.length === 0) groups.push(item.label);
      // A group that is this area and no more may name it.
      else if (shared === positions.length) names.push(item.label);
    }
    const isFolder = children.length > 0;
    const label = (isFolder ? [...names, own?.label] : [own?.label]).find(
      (name) => name && !(isFolder && isBland(name)),
    );
    places.set(id, { position, groups, label });
  }
  return places;
}

/** Puts each table's rows in the order of the navigation, and under its groups. What it omits comes last. */
export function arrangeTables(nodes: Map<string, MapNode>, places: Map<string, Place>): void {
  const position = (id: string): number => places.get(id)?.position ?? Number.MAX_SAFE_INTEGER;
  const ordered: MapNode[] = [];
  const visit = (node: MapNode): void => {
    ordered.push(node);
    node.children.sort((a, b) => position(a) - position(b));
    const children = node.children.map((id) => nodes.get(id) as MapNode);
    nameGroups(node.children.map((id) => places.get(id)?.groups)).forEach((group, index) => {
      if (group) (children[index] as MapNode).group = group;
    });
    children.forEach(visit);
  };
  visit(nodes.values().next().value as MapNode);
  nodes.clear();
  for (const node of ordered) nodes.set(node.id, node);
}

/** Each row's heading, to the greatest depth at which headings still have two rows each, on average. */
function nameGroups(trails: (string[] | undefined)[]): string[] {
  const listed = trails.filter((trail) => trail !== undefined);
  const deepest = listed.reduce((most, { length }) => Math.max(most, length), 0);
  let from = 0;
  while (from < deepest && listed.every((trail) => trail[from] === listed[0]?.[from])) from++;
  for (let to = deepest; to > from; to--) {
    const names = trails.map((trail) => trail?.slice(from, to).join(' › ') ?? '');
    const headings = names.filter((name, index) => name !== '' && name !== names[index - 1]).length;
    if (to === from + 1 ? headings < listed.length : headings * 2 <= listed.length) return names;
  }
  return [];
}
