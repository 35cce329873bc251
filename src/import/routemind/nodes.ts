import { join } from 'node:path';
import { parseFrontMatter } from '../../markdown/front-matter/read.ts';
import { keyOf, nameOf, stemOf } from '../../model/id.ts';
import { addError, type Converted, readSourceText, safeName } from '../converted.ts';

export interface RouteMindNode {
  /** From the repository's root. */
  path: string;
  text: string;
  raw: Record<string, unknown>;
  /** RouteMind's id, which is unique across the repository. */
  name: string;
  area: string;
  /** It is its area's own page. */
  represents: boolean;
  parent?: RouteMindNode;
  /** Its id here. */
  id: string;
}

export function readString(value: unknown): string | undefined {
  return typeof value === 'string' && !/^(null|~)?$/.test(value.trim()) ? value.trim() : undefined;
}

export function isDraft({ raw }: RouteMindNode): boolean {
  return /^draft$/i.test(readString(raw.status) ?? '');
}

/** Reads the files `regions/<area>/<id>.md`, and gives each the id that its `parent` keys lead to. */
export function readNodes(source: string, paths: string[], converted: Converted): RouteMindNode[] {
  const nodes = paths
    .filter((path) => /^regions\/[^/]+\/[^/]+\.md$/i.test(path))
    .flatMap((path) => readNode(source, path, converted) ?? []);
  if (nodes.length === 0 && converted.errors.length === 0) {
    const hint = "Give the root of RouteMind's data repository.";
    addError(converted, 'regions', 'There is no file regions/<area>/<id>.md.', hint);
  }
  placeNodes(nodes, converted);
  return nodes;
}

function readNode(source: string, path: string, converted: Converted): RouteMindNode | undefined {
  const text = readSourceText(join(source, path), converted);
  if (text === undefined) return undefined;
  const { raw, problems } = parseFrontMatter(path, text);
  // Only YAML that cannot be read stops the import. What the keys mean here is for `check` to say afterwards.
  if (Object.keys(raw).length === 0) converted.errors.push(...problems.filter(({ severity }) => severity === 'error'));
  const represents = readString(raw.role) === 'representative' && !readString(raw.parent);
  const name = readString(raw.id) ?? stemOf(nameOf(path));
  return { path, text, raw, name, area: path.split('/')[1] ?? '', represents, id: '' };
}

function placeNodes(nodes: RouteMindNode[], converted: Converted): void {
  const byName = Map.groupBy(nodes, ({ name }) => name);
  for (const node of nodes) {
    const name = readString(node.raw.parent);
    node.parent = byName.get(name ?? '')?.find(({ area }) => area === node.area);
    if (name && !node.parent) {
      const message = `Its parent "${name}" is not a node of the area "${node.area}".`;
      addError(converted, node.path, message, 'Correct the id, or remove the key.');
    }
  }
  for (const node of nodes) {
    const line: RouteMindNode[] = [];
    let above: RouteMindNode | undefined = node;
    for (; above && !above.represents && !line.includes(above); above = above.parent) line.unshift(above);
    if (above === node && !node.represents) {
      const message = `Its parents form a cycle: ${line.map(({ name }) => name).join(', ')}.`;
      addError(converted, node.path, message, 'Remove one "parent".');
    }
    node.id = [node.area, ...line.map(({ name }) => name)].map(safeName).join('/');
  }
  for (const [first, ...others] of [...byName.values(), ...Map.groupBy(nodes, ({ id }) => keyOf(id)).values()]) {
    for (const other of others) {
      const what = other.represents && other.area === first?.area ? 'both represent their area' : 'have the same id';
      addError(converted, other.path, `${first?.path} and ${other.path} ${what}.`, 'Change one of them.');
    }
  }
}
