import type { Parent } from 'mdast';
import { type TreeNode, textNode, walk } from '../../model/tree.ts';

type Edit = (node: TreeNode, index: number, siblings: TreeNode[]) => TreeNode[] | undefined;

/** Puts what `edit` gives for a node in its place. Children come first. */
export function editTree(parent: Parent, edit: Edit): void {
  for (const child of parent.children) if ('children' in child) editTree(child, edit);
  parent.children = parent.children.flatMap((node, index, siblings) => edit(node, index, siblings) ?? node);
}

/** Puts nodes in the place of each match in a text. The pattern has the `g` flag. */
export function splitText(
  node: TreeNode,
  pattern: RegExp,
  read: (match: string) => TreeNode | undefined,
): TreeNode[] | undefined {
  if (node.type !== 'text') return undefined;
  const nodes: TreeNode[] = [];
  let done = 0;
  for (const { 0: match, index } of node.value.matchAll(pattern)) {
    const made = read(match);
    if (!made) continue;
    nodes.push({ ...textNode(node.value.slice(done, index)), position: node.position }, made);
    done = index + match.length;
  }
  return done > 0 ? [...nodes, textNode(node.value.slice(done))] : undefined;
}

export function hasClass({ data }: TreeNode, name: string): boolean {
  return data?.tagAttributes?.class?.split(/\s+/).includes(name) ?? false;
}

/** Marks the text among these nodes as meant to show, whatever syntax it looks like. */
export function keepLiteral(nodes: TreeNode[]): TreeNode[] {
  walk(nodes, (node) => {
    if (node.type === 'text') node.data = { ...node.data, literal: true };
  });
  return nodes;
}
