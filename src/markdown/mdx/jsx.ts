import type { MdxJsxFlowElement, MdxJsxTextElement } from 'satteri';
import type { Position } from '../../model/diagnostic.ts';
import { type Element, isBlock, type Program, startOf, type TreeNode, textNode } from '../../model/tree.ts';
import type { Dialect } from '../dialects/dialect.ts';
import type { Page } from '../source/page.ts';
import { findComponent, fromComponent } from '../tree/components.ts';
import { fromHtml } from '../tree/elements.ts';
import { addConstants, type Constants, plainValue } from './statics.ts';

type Jsx = MdxJsxFlowElement | MdxJsxTextElement;

/** Reads a page's MDX into nodes, and lists its code for `check` and the site. */
export class MdxReader {
  readonly #dialect: Dialect;
  readonly #page: Page;
  readonly #constants: Constants;
  /** The page's imports and exports, one after another. */
  #statements = '';

  constructor(dialect: Dialect, page: Page) {
    this.#dialect = dialect;
    this.#page = page;
    const texts = Object.entries(page.frontMatter).filter(
      (pair): pair is [string, string] => typeof pair[1] === 'string',
    );
    this.#constants = new Map(texts.map(([key, value]) => [`frontmatter.${key}`, value.replaceAll('\0', '')]));
  }

  declare(value: string, at: Position): void {
    this.#page.code.push({ kind: 'esm', value, ...at });
    this.#statements += `${value}\n`;
    addConstants(value, this.#constants);
  }

  readExpression(value: string, at: Position): TreeNode[] {
    const text = this.#evaluate(value, at);
    return text === '' ? [] : [text === undefined ? { type: 'expression', value } : textNode(text)];
  }

  /** `finish` arranges the nodes that the tag becomes. */
  readElement(node: Jsx, finish: (nodes: TreeNode[]) => TreeNode[]): TreeNode[] {
    const [name, at] = [node.name ?? '', startOf(node)];
    const isHtml = /^[a-z][\w-]*$|^$/.test(name);
    const isKnown = findComponent(this.#dialect, this.#exportedName(name)) !== undefined;
    if (!isHtml && !isKnown) this.#page.code.push({ kind: 'component', value: name, ...at });
    const attributes: Element['attributes'] = {};
    const computed: Element['attributes'] = {};
    const sources = node.attributes.map((attribute): Program['attributes'][number] => {
      if (attribute.type !== 'mdxJsxAttribute') {
        const code = `({${attribute.value}})`;
        this.#evaluate(code, at);
        return { source: `{${attribute.value}}`, code };
      }
      const { name: key, value } = attribute;
      const code = value && typeof value === 'object' ? value.value : undefined;
      const text = code === undefined ? String(value ?? '') : this.#evaluate(code, at);
      if (text === undefined) computed[key] = code as string;
      else attributes[key] = text;
      const source = value == null ? key : `${key}={${code ?? JSON.stringify(value)}}`;
      return { source, code: text === undefined ? code : undefined };
    });

    const { children: content, position } = node;
    const inline = node.type === 'mdxJsxTextElement';
    const element: Element = {
      type: 'element',
      name: this.#exportedName(name),
      attributes,
      computed,
      inline,
      children: [...content],
      position,
    };
    const children = finish(isHtml && !isKnown ? fromHtml(element) : fromComponent(element, this.#dialect, this.#page));
    const mayRun = isHtml
      ? sources.some(({ code }) => code) && !/^(script|style|link|meta|base|object|embed|iframe)$/.test(name)
      : this.#statements.includes(name.split('.')[0] as string);
    if (!mayRun) return children;
    return [
      {
        type: 'program',
        name,
        attributes: sources,
        content,
        children,
        inline: inline && !children.some(isBlock),
        position,
      },
    ];
  }

  #evaluate(value: string, at: Position): string | undefined {
    if (plainValue(value, new Map()) === undefined) this.#page.code.push({ kind: 'expression', value, ...at });
    return plainValue(value, this.#constants);
  }

  /** So that `Aside as Note` is still a call-out. */
  #exportedName(name: string): string {
    if (!/^[A-Z]\w*$/.test(name) || !this.#statements.includes(` as ${name}`)) return name;
    return new RegExp(String.raw`\b([A-Z]\w*) as ${name}\b`).exec(this.#statements)?.[1] ?? name;
  }
}
