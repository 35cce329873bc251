import type { Heading, Nodes, Root } from 'mdast';
import { markdownToMdast, mdxToMdast } from 'satteri';
import { LIMITS } from '../model/limits.ts';
import { headingOf, joinInlineCode, keepBareTitle } from './dialects.ts';
import { hasContainers, NestingError, refuseCrossedEmphasis, refuseDeepHtml, refuseDeepLines } from './guards.ts';
import { refuseDeepMdx } from './mdx-guards.ts';

const CUSTOM_ANCHOR = /\s*\{:?\s*#([^\s{}]+)\s*\}$/;

/**
 * Parses a body as GitHub does, plus `:::note` containers and `{#anchor}` after a heading (see `customAnchorOf`).
 * Only `.mdx` is MDX, and none of it is run. Throws on an MDX syntax error, and past the limit on nesting.
 */
export function parseBody(body: string, format: 'md' | 'mdx'): Root {
  refuseDeepLines(body);
  refuseCrossedEmphasis(body);
  if (format === 'mdx') refuseDeepMdx(body);
  const features = { frontmatter: false, directive: hasContainers(body) };
  const tree = (format === 'mdx' ? mdxToMdast : markdownToMdast)(body, { features });
  settle(tree, body, 0);
  return tree;
}

/** The anchor that a heading's author chose for it. */
export function customAnchorOf(heading: Heading): string | undefined {
  return (heading.data as { anchor?: string } | undefined)?.anchor;
}

function settle(node: Nodes, body: string, depth: number): void {
  if (node.type === 'html') refuseDeepHtml(node.value, node.position?.start.line ?? 1);
  if (!('children' in node)) return;
  if (depth > LIMITS.nesting) throw new NestingError(node.position?.start.line ?? 1);
  const children: Nodes[] = node.children;
  if (node.type === 'containerDirective') keepBareTitle(node, body);
  joinInlineCode(children, body);
  children.forEach((child, index) => {
    if (child.type === 'html' && node.type === 'root') children[index] = headingOf(child) ?? child;
    // Containers come with two other kinds of directive, which would swallow the end of `12:45`.
    if (child.type !== 'textDirective' && child.type !== 'leafDirective') {
      settle(child, body, depth + 1);
      return;
    }
    const { position } = child;
    const text: Nodes = { type: 'text', value: body.slice(position?.start.offset, position?.end.offset), position };
    children[index] = child.type === 'textDirective' ? text : { type: 'paragraph', children: [text], position };
  });
  const last = children.at(-1);
  if (node.type !== 'heading' || last?.type !== 'text' || !last.value.endsWith('}')) return;
  const custom = CUSTOM_ANCHOR.exec(last.value.slice(-200));
  if (!custom) return;
  last.value = last.value.slice(0, -custom[0].length);
  node.data = { ...node.data, anchor: custom[1] } as Heading['data'];
}
