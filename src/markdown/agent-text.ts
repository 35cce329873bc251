import type { Definition, Nodes, Parents, Root } from 'mdast';
import {
  addConstants,
  attributesOf,
  type Constants,
  calloutText,
  componentText,
  type JsxElement,
  plainValue,
} from './components.ts';
import { type Gatherer, oneLine } from './gatherer.ts';
import { embedText, htmlText, SILENT_ELEMENTS } from './html.ts';
import { customAnchorOf } from './parse.ts';
import { HEADING_MARK, imageMark, LINK_END, linkStart } from './template.ts';

interface Context {
  into: Gatherer;
  definitions: Map<string, Definition>;
  constants: Constants;
}

const OPENING_PARAGRAPHS = 3;

/**
 * Writes a body as an agent is given it, and gathers its parts on the way. The author's own Markdown is kept
 * wherever nothing needs to change, which is both faster and truer than printing the tree afresh.
 */
export function writeAgentText(tree: Root, into: Gatherer, constants: Constants): string {
  const context: Context = { into, definitions: new Map(), constants };
  const declare = (node: Nodes): void => {
    if (node.type === 'definition' && !context.definitions.has(node.identifier))
      context.definitions.set(node.identifier, node);
    else if (node.type === 'mdxjsEsm') addConstants(node.value, constants);
    else if ('children' in node && node.type !== 'paragraph') node.children.forEach(declare);
  };
  declare(tree);
  const blocks = tree.children.map((child) => {
    const indent =
      child.type === 'code' || child.type === 'list' ? ' '.repeat((child.position?.start.column ?? 1) - 1) : '';
    const text = write(child, context);
    if (child.type === 'paragraph' && into.paragraphs.length < OPENING_PARAGRAPHS)
      into.paragraphs.push(wordsOf(child, context));
    return text.trim() && indent + text;
  });
  return blocks.filter(Boolean).join('\n\n');
}

function write(node: Nodes, context: Context): string {
  const { into } = context;
  switch (node.type) {
    case 'text':
    case 'inlineCode':
      into.addWords(node.value);
      return sourceOf(node, context);
    case 'code':
      into.addWords(`${node.value}\n`);
      return sourceOf(node, context);
    case 'break':
      into.addWords('\n');
      return sourceOf(node, context);
    case 'heading':
      return writeHeading(node, context);
    case 'html':
      return htmlText(...rangeOf(node), into);
    case 'definition':
      return '';
    case 'link':
    case 'linkReference':
    case 'image':
    case 'imageReference':
      return writeLink(node, context);
    case 'mdxjsEsm':
      into.code.push({ kind: 'esm', value: node.value, ...into.at(rangeOf(node)[0]) });
      return '';
    case 'mdxFlowExpression':
    case 'mdxTextExpression': {
      addExpression(node.value, node, context);
      const value = plainValue(node.value, context.constants);
      into.addWords(value ?? '');
      return value ?? sourceOf(node, context);
    }
    case 'mdxJsxFlowElement':
    case 'mdxJsxTextElement':
      return inPlace(node, writeElement(node, context), context);
    case 'containerDirective': {
      const [first, ...rest] = node.children;
      const title = (first?.data as { directiveLabel?: boolean } | undefined)?.directiveLabel
        ? wordsOf(first as Nodes, context)
        : undefined;
      if (title !== undefined) writeInline(first as Parents, context);
      into.addWords('\n');
      return inPlace(
        node,
        calloutText(node.name, title, writeBlocks(title === undefined ? node.children : rest, context)),
        context,
      );
    }
    default: {
      if (!('children' in node)) return sourceOf(node, context);
      const text = splice(node.children, ...rangeOf(node), context);
      if (node.type === 'paragraph' || node.type === 'tableRow') into.addWords('\n');
      if (node.type === 'tableCell') into.addWords(' ');
      return text;
    }
  }
}

function writeHeading(node: Nodes & { type: 'heading' }, context: Context): string {
  const { into } = context;
  const starts = into.addHeading(wordsOf(node, context), node.depth, customAnchorOf(node), rangeOf(node)[0]);
  // Its links and anchors count, but its words are the section's heading, not its text.
  const { plain } = into.section;
  writeInline(node, context);
  into.section.plain = plain;
  return starts ? HEADING_MARK : '';
}

function writeLink(
  node: Nodes & { type: 'link' | 'linkReference' | 'image' | 'imageReference' },
  context: Context,
): string {
  const { into } = context;
  const url = 'url' in node ? node.url : (context.definitions.get(node.identifier)?.url ?? '');
  if (node.type === 'image' || node.type === 'imageReference')
    return imageMark(into.addLink('image', url, node.alt ?? '', rangeOf(node)));
  const index = into.addLink('link', url, wordsOf(node, context), rangeOf(node));
  const source = sourceOf(node, context);
  return source.startsWith('[') ? linkStart(index) + writeInline(node, context) + LINK_END : source;
}

function writeElement(node: JsxElement, context: Context): string {
  const { into } = context;
  const name = node.name ?? '';
  const isComponent = !/^[a-z][^.]*$|^$/.test(name);
  if (isComponent) into.code.push({ kind: 'component', value: name, ...into.at(rangeOf(node)[0]) });
  for (const { value, type } of node.attributes) {
    if (type === 'mdxJsxExpressionAttribute') addExpression(`({${value}})`, node, context);
    else if (value && typeof value !== 'string') addExpression(value.value, node, context);
  }
  if (SILENT_ELEMENTS.includes(name)) return '';
  const attributes = attributesOf(node, context.constants);
  if (attributes.id ?? (name === 'a' && attributes.name)) into.addAnchor(attributes.id ?? attributes.name ?? '');
  const embed = embedText(name, attributes, rangeOf(node), into);
  if (embed !== undefined) return embed;

  const block = node.type === 'mdxJsxFlowElement';
  const label = isComponent ? componentText('', attributes, '', false).replaceAll('**', '') : '';
  into.addWords(label && `${label}\n`);
  const link = attributes.href
    ? into.addLink('link', attributes.href, `${label} ${wordsOf(node, context)}`, rangeOf(node))
    : undefined;
  const content = block ? writeBlocks(node.children, context) : writeInline(node, context);
  const text = isComponent ? componentText(name, attributes, content, block && link === undefined) : content;
  if (link !== undefined) return linkStart(link) + text + LINK_END;
  if (name === 'br') return '<br>';
  return /^(table|tr|th|td|li|sub|sup|del|s)$/.test(name) ? `<${name}>${text}</${name}>` : text;
}

function addExpression(value: string, node: Nodes, { into }: Context): void {
  if (plainValue(value, new Map()) === undefined)
    into.code.push({ kind: 'expression', value, ...into.at(rangeOf(node)[0]) });
}

/** The source between two offsets, with each child in it rewritten. */
function splice(children: Nodes[], start: number, end: number, context: Context): string {
  let [text, done] = ['', start];
  for (const child of children) {
    const [from, to] = rangeOf(child);
    text += context.into.body.slice(done, from) + write(child, context);
    done = Math.max(done, to);
  }
  return text + context.into.body.slice(done, end);
}

function writeInline({ children }: Parents, context: Context): string {
  const [first, last] = [children[0], children.at(-1)];
  return first && last ? splice(children, rangeOf(first)[0], rangeOf(last)[1], context) : '';
}

/** A container's children at the left margin, however far its author indented them. */
function writeBlocks(children: Nodes[], context: Context): string {
  const blocks = children.map((child) => {
    const margin = new RegExp(`\\n[ \\t>]{0,${(child.position?.start.column ?? 1) - 1}}`, 'g');
    return write(child, context).replace(margin, '\n').trim();
  });
  return blocks.filter(Boolean).join('\n\n');
}

/** Indents new text to stand where the node stood, inside its list item or quotation. */
function inPlace(node: Nodes, text: string, { into }: Context): string {
  if (node.type === 'mdxJsxTextElement') return text;
  const [start] = rangeOf(node);
  const margin = into.body.slice(start - (node.position?.start.column ?? 1) + 1, start).replace(/[^>\t]/g, ' ');
  return text.replaceAll('\n', `\n${margin}`);
}

function wordsOf(node: Nodes, context: Context): string {
  const collect = (part: Nodes): string => {
    if (part.type === 'text' || part.type === 'inlineCode') return part.value;
    if (part.type === 'mdxTextExpression') return plainValue(part.value, context.constants) ?? '';
    if (part.type === 'break') return ' ';
    return 'children' in part ? part.children.map(collect).join('') : '';
  };
  return oneLine(collect(node));
}

function rangeOf({ position }: Nodes): [start: number, end: number] {
  return [position?.start.offset ?? 0, position?.end.offset ?? 0];
}

function sourceOf(node: Nodes, { into }: Context): string {
  return into.body.slice(...rangeOf(node));
}
