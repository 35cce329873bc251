import type { MdxJsxFlowElement, MdxJsxTextElement } from 'satteri';

export type JsxElement = MdxJsxFlowElement | MdxJsxTextElement;

/** Values that MDX code plainly stands for, by the expression that names them. */
export type Constants = Map<string, string>;

/** An element's attributes that are plain text. The rest are code, which is never run here. */
export function attributesOf(element: JsxElement, constants: Constants): Record<string, string> {
  const pairs = element.attributes.flatMap((attribute) => {
    if (attribute.type !== 'mdxJsxAttribute' || attribute.value == null) return [];
    const value = typeof attribute.value === 'string' ? attribute.value : plainValue(attribute.value.value, constants);
    return value === undefined ? [] : [[attribute.name, value]];
  });
  return Object.fromEntries(pairs);
}

/** What an expression shows, where that is plain without running it: a comment, a literal, a constant. */
export function plainValue(expression: string, constants: Constants): string | undefined {
  const code = expression.trim();
  if (code.replace(/\/\*[\s\S]*?\*\/|\/\/.*|\s+/gy, '') === '') return '';
  const [, double, single, template, number] = /^(?:"([^"\\]*)"|'([^'\\]*)'|`([^`\\$]*)`|(-?[\d.]+))$/.exec(code) ?? [];
  return double ?? single ?? template ?? number ?? constants.get(code);
}

/** Adds the literals that a page exports: `export const rate = 0.45`. */
export function addConstants(statements: string, constants: Constants): void {
  for (const [, name = '', code = ''] of statements.matchAll(/^export const (\w+) *= *(.+?);?$/gm)) {
    const value = plainValue(code, constants);
    if (value) constants.set(name, value);
  }
}

/** A call-out as an agent reads it: a quotation that opens with its kind. */
export function calloutText(kind: string, title: string | undefined, content: string): string {
  const label = `${kind.charAt(0).toUpperCase()}${kind.slice(1)}${title ? `: ${title}` : ''}`;
  return `**${label}**\n\n${content}`.replace(/^/gm, '> ').replace(/^> $/gm, '>');
}

/** The text form of a component. One that is not built in shows its label and its children. */
export function componentText(
  name: string,
  attributes: Record<string, string>,
  content: string,
  block: boolean,
): string {
  if (block && (name === 'Callout' || name === 'Aside'))
    return calloutText(attributes.type ?? 'note', attributes.title, content);
  const label = attributes.label ?? attributes.title ?? attributes.text;
  const parts = [label && `**${label}**`, attributes.description, content || attributes.code];
  return parts.filter(Boolean).join(block ? '\n\n' : ' ');
}
