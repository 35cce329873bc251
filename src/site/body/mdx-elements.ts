import type { ElementContent } from 'hast';
import type { State } from 'mdast-util-to-hast';
import type { JsxElement } from '../../markdown/components.ts';
import { element, escapeHtml } from './element.ts';
import type { MdxCode } from './mdx-code.ts';
import { calloutType, type Parts } from './parts.ts';

export interface MdxContext {
  code: MdxCode;
  parts: Parts;
  /** Turns markup into a node that will be sanitised. */
  html(markup: string): ElementContent;
}

const HTML_NAMES: Record<string, string> = { className: 'class', htmlFor: 'for' };
const VOID = /^(area|br|col|hr|img|input|source|track|wbr)$/;
const NEVER = /^(script|style|link|meta|base|object|embed)$/;

export function expressionToHast(expression: string, { code, parts }: MdxContext): ElementContent[] {
  const literal = code.literal(expression);
  if (literal !== undefined) return literal ? [{ type: 'text', value: literal }] : [];
  return code.canRun(expression) ? [parts.add({ kind: 'program', open: `{${expression}}`, close: '' })] : [];
}

/** Only a component that the page itself supplies, or an element with computed attributes, needs the bundler. */
export function jsxToHast(state: State, node: JsxElement, context: MdxContext): ElementContent[] {
  const { code, parts, html } = context;
  const name = node.name ?? '';
  if (NEVER.test(name)) return [];
  const children = state.all(node);
  const isElement = /^[a-z][\w-]*$/.test(name);
  const computed = node.attributes.filter((attribute) => literalValue(attribute, code) === undefined);
  const runnable = computed.filter((attribute) => code.canRun(expressionOf(attribute)));

  if (isElement ? runnable.length > 0 && name !== 'iframe' : code.supplies(name)) {
    const attributes = node.attributes.filter((one) => !computed.includes(one) || runnable.includes(one));
    const open = `<${[name, ...attributes.map(sourceOf)].join(' ')}>`;
    return [parts.add({ kind: 'program', open, close: `</${name}>` }, children)];
  }
  if (!isElement) return builtIn(code.originalName(name), node, children, context);

  const attributes = node.attributes.flatMap((attribute) => {
    const value = literalValue(attribute, code);
    if (value === undefined || attribute.type !== 'mdxJsxAttribute') return [];
    return ` ${HTML_NAMES[attribute.name] ?? attribute.name}="${escapeHtml(value)}"`;
  });
  const open = html(`<${name}${attributes.join('')}>`);
  return VOID.test(name) ? [open] : [open, ...children, html(`</${name}>`)];
}

function builtIn(name: string, node: JsxElement, children: ElementContent[], context: MdxContext): ElementContent[] {
  const { code, parts } = context;
  const attributeOf = (key: string): Attribute | undefined =>
    node.attributes.find((attribute) => attribute.type === 'mdxJsxAttribute' && attribute.name === key);
  const textOf = (key: string): string | undefined => {
    const attribute = attributeOf(key);
    return attribute && literalValue(attribute, code);
  };
  const contentOf = (key: string): ElementContent[] => {
    const [attribute, text] = [attributeOf(key), textOf(key)];
    if (text !== undefined) return [{ type: 'text', value: text }];
    return attribute ? expressionToHast(expressionOf(attribute), context) : [];
  };
  const titled = (key: string): ElementContent[] => [parts.add({ kind: 'title' }, contentOf(key)), ...children];

  switch (name) {
    case 'Callout':
    case 'Aside':
      return [parts.add({ kind: 'callout', type: calloutType(textOf('type')) }, titled('title'))];
    case 'Tab':
    case 'TabItem':
      return [parts.add({ kind: 'tab' }, titled(attributeOf('label') ? 'label' : 'title'))];
    case 'Tabs':
      return [parts.add({ kind: 'tabs' }, children)];
    case 'Steps':
      return [parts.add({ kind: 'steps' }, children)];
  }
  // An absent component shows its children. A card's label, description and address are its content too.
  const label = textOf('label') ?? textOf('title') ?? textOf('text');
  const [description, sample, href] = [textOf('description'), textOf('code'), textOf('href')];
  const linked = (content: ElementContent[]): ElementContent[] => (href ? [element('a', { href }, content)] : content);
  const heading = label ? linked([element('strong', {}, [label])]) : [];
  const content = label || children.length === 0 ? children : linked(children);
  if (node.type === 'mdxJsxTextElement')
    return label ? [...heading, { type: 'text', value: ' ' }, ...content] : content;
  return [
    ...(label ? [element('p', {}, heading)] : []),
    ...(description ? [element('p', {}, [description])] : []),
    ...(sample && content.length === 0
      ? [parts.add({ kind: 'code', code: sample, language: textOf('lang') }, [], 'pre')]
      : content),
  ];
}

type Attribute = JsxElement['attributes'][number];

function expressionOf({ value }: Attribute): string {
  return typeof value === 'string' ? value : (value?.value ?? '');
}

function literalValue(attribute: Attribute, code: MdxCode): string | undefined {
  if (attribute.type !== 'mdxJsxAttribute') return undefined;
  const { value } = attribute;
  return value && typeof value === 'object' ? code.literal(value.value) : (value ?? '');
}

function sourceOf(attribute: Attribute): string {
  if (attribute.type !== 'mdxJsxAttribute') return `{${attribute.value}}`;
  const { name, value } = attribute;
  if (value === null || value === undefined) return name;
  return `${name}={${typeof value === 'string' ? JSON.stringify(value) : value.value}}`;
}
