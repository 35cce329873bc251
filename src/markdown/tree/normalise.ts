import type { Blockquote, Definition, Heading, Parent, Root } from 'mdast';
import type { ContainerDirective } from 'satteri';
import { LIMITS } from '../../model/limits.ts';
import { startOf, type TreeNode, textNode, walk, wrap } from '../../model/tree.ts';
import { NestingError } from '../guards.ts';
import type { MdxReader } from '../mdx/jsx.ts';
import { NEEDS_SPELLING } from '../twin/escape.ts';
import { arrange, asBlocks } from './arrange.ts';
import { callout, fromComponent, isComponent } from './components.ts';
import { fromHtml } from './elements.ts';
import { nestHtml } from './html.ts';

const ALERT = /^\[!(note|tip|important|warning|caution)\][ \t]*(\n|$)/i;
const CUSTOM_ANCHOR = /\s*\{:?\s*#([^\s{}]+)\s*\}$/;
const MARKER = / {0,3}(\d+[.)]|`+|~+|[-+*_<[])?/y;
const HOLDS_WORDS = /^(paragraph|heading|tableCell|link|linkReference|strong|emphasis|delete|label)$/;

interface Context {
  /** What was parsed. It is empty for a tree that a plugin has changed. */
  source: string;
  mdx: MdxReader;
  definitions: Map<string, Definition>;
  footnotes: Set<string>;
  closed: Set<string>;
}

/** Makes a parsed body into the one tree, in place. */
export function normalise(tree: Root, source: string, mdx: MdxReader): void {
  const context: Context = { source, mdx, definitions: new Map(), footnotes: new Set(), closed: new Set() };
  const declare = (node: TreeNode): void => {
    if (node.type === 'definition' && !context.definitions.has(node.identifier))
      context.definitions.set(node.identifier, node);
    else if (node.type === 'footnoteReference') context.footnotes.add(node.identifier);
    else if (node.type === 'mdxjsEsm') mdx.declare(node.value, startOf(node));
    else if (node.type === 'html')
      for (const [name] of node.value.matchAll(/(?<=<\/)[\w.:-]+/g)) context.closed.add(name.toLowerCase());
  };
  if (!source || [']:', '</', 'import', 'export'].some((mark) => source.includes(mark))) walk(tree.children, declare);
  tree.children = asBlocks(readChildren(tree, context, 0));
}

function readChildren(parent: Parent, context: Context, depth: number): TreeNode[] {
  if (depth > LIMITS.nesting) throw new NestingError(startOf(parent).line);
  const { children } = parent;
  const hasHtml = children.some(({ type }) => type === 'html');
  const result: TreeNode[] = [];
  for (const child of hasHtml ? nestHtml(children, HOLDS_WORDS.test(parent.type), context.closed) : children) {
    const { type } = child;
    if (type === 'text' || type === 'inlineCode') {
      result.push(type === 'text' ? keepSpelling(child, context) : child);
      continue;
    }
    // Elements have a limit of their own.
    if ((child as Parent).children)
      (child as Parent).children = readChildren(child as Parent, context, depth + Number(type !== 'element'));
    for (const node of readNode(child, context)) for (const placed of arrange(node)) result.push(placed);
  }
  return result;
}

/** The nodes that one node stands for. Its children have been read. */
function readNode(node: TreeNode, context: Context): TreeNode[] {
  const { mdx, definitions, source } = context;
  const { position } = node;
  switch (node.type) {
    case 'definition':
    case 'mdxjsEsm':
      return [];
    case 'linkReference':
    case 'imageReference': {
      const { url = '', title } = definitions.get(node.identifier) ?? {};
      const fields = { url, title, position };
      return [
        node.type === 'linkReference'
          ? wrap('link', node.children, fields)
          : { type: 'image', alt: node.alt, ...fields },
      ];
    }
    case 'footnoteDefinition':
      return context.footnotes.has(node.identifier) ? [node] : node.children;
    case 'element':
      return /^[a-z]/.test(node.name) && !isComponent(node.name) ? fromHtml(node) : fromComponent(node);
    case 'mdxJsxFlowElement':
    case 'mdxJsxTextElement':
      return mdx.readElement(node, (nodes) => nodes.flatMap(arrange));
    case 'mdxFlowExpression':
      return [wrap('paragraph', mdx.readExpression(node.value, startOf(node)))];
    case 'mdxTextExpression':
      return mdx.readExpression(node.value, startOf(node));
    case 'containerDirective':
      return [readContainer(node, source)];
    // Containers come with two other kinds of directive, which would swallow the end of `12:45`.
    case 'textDirective':
    case 'leafDirective': {
      const value = source.slice(position?.start.offset, position?.end.offset);
      const text: TreeNode = { type: 'text', value, data: { spelling: value } };
      return [node.type === 'textDirective' ? text : wrap('paragraph', [text])];
    }
    case 'blockquote':
      return [readAlert(node) ?? node];
    case 'heading':
      return [takeAnchor(node)];
    case 'break':
    case 'thematicBreak': {
      const spelling = source.slice(position?.start.offset, position?.end.offset).replace(/(?<=\n).*/, '');
      return [source && position ? { ...node, data: { spelling: spelling.replace(/^[ \t]+\n/, '  \n') } } : node];
    }
    case 'link':
    case 'emphasis':
    case 'strong':
    case 'delete':
    case 'listItem':
    case 'code': {
      MARKER.lastIndex = position?.start.offset ?? source.length;
      if (source && position) node.data = { spelling: MARKER.exec(source)?.[1] ?? '' };
      return [node];
    }
    default:
      return [node];
  }
}

/** Where an author's text would need escapes, the author's own are the fewest that do. */
function keepSpelling(node: TreeNode & { type: 'text' }, { source }: Context): TreeNode {
  const { value, position } = node;
  if (!NEEDS_SPELLING.test(value) || !source || node.data || !position || /[|`]|\n>/.test(value)) return node;
  const spelling = source.slice(position.start.offset, position.end.offset);
  node.data = { spelling: spelling === value ? value : spelling.replace(/[ \t]*\n[ \t>]*/g, '\n') };
  return node;
}

/** `{#anchor}` after a heading. */
function takeAnchor(heading: Heading): Heading {
  const last = heading.children.at(-1);
  const custom = last?.type === 'text' && last.value.endsWith('}') && CUSTOM_ANCHOR.exec(last.value.slice(-200));
  if (!custom) return heading;
  heading.children.splice(-1, 1, { type: 'text', value: last.value.slice(0, -custom[0].length) });
  return { ...heading, data: { anchor: custom[1] } };
}

/** GitHub's `> [!NOTE]`. */
function readAlert({ children: [paragraph, ...rest] }: Blockquote): TreeNode | undefined {
  const [text, ...words] = paragraph?.type === 'paragraph' ? paragraph.children : [];
  const [marker, kind] = (text?.type === 'text' && ALERT.exec(text.value)) || [];
  if (!marker || !kind || text?.type !== 'text') return undefined;
  const after = text.value.slice(marker.length);
  const opening = after ? [textNode(after), ...words] : words.slice(Number(words[0]?.type === 'break'));
  return callout(kind, [], [...opening, ...rest], /caution/i.test(kind) ? 'danger' : undefined);
}

/** `:::note[Title]`, or Docusaurus's `:::tip Title`, whose title the parser drops. */
function readContainer({ name, attributes, children, position }: ContainerDirective, source: string): TreeNode {
  const [first, ...rest] = children;
  if (first?.type === 'paragraph' && first.data?.directiveLabel) return callout(name, first.children, rest);
  const start = position?.start.offset ?? 0;
  const title = /^:+[\w-]+[ \t]+([^\s{].*)/.exec(source.slice(start, start + 300))?.[1] ?? attributes?.title;
  return callout(name, title ? [textNode(title)] : [], children);
}
