import type { Heading, Text } from 'mdast';
import { LIMITS } from '../../model/limits.ts';
import { startOf, type TreeNode, textNode } from '../../model/tree.ts';
import { NestingError } from '../guards.ts';

/*
 * What a dialect has read stands in the source as a mark, until the parser has said where that is. Marks are made of
 * letters, of a kind found only on Roman stones, so they are a word to Markdown and a name to MDX. A container's marks
 * are headings, which need no empty line around them and end with their own.
 */

const MARK = /\uA7FB(\d+)\uA7FC/g;
const [START, END] = ['\uA7FB', '\uA7FC'];
const [OPENS, CLOSES] = ['\uA7FD', '\uA7FE'];

export type Build = (title: TreeNode[], children: TreeNode[]) => TreeNode[];

/** A container whose content is yet to be read. */
export interface Container {
  type: 'container';
  build: Build;
  title: Heading;
  children: TreeNode[];
}

export class Marks {
  readonly #inline: { source: string; nodes: TreeNode[] }[] = [];
  readonly #builds: Build[] = [];

  get isEmpty(): boolean {
    return this.#inline.length + this.#builds.length === 0;
  }

  /** The mark for nodes inside a line. Where it turns out to be in code or an address, it becomes `source` again. */
  inline(source: string, nodes: TreeNode[]): string {
    return START + (this.#inline.push({ source, nodes }) - 1) + END;
  }

  open(build: Build): string {
    return `###### ${OPENS}${this.#builds.push(build) - 1}`;
  }

  close(): string {
    return `###### ${CLOSES}`;
  }

  static isContainerLine(text: string): boolean {
    return text.includes(OPENS) || text.includes(CLOSES);
  }

  /** Text as its author wrote it. */
  restore(text: string): string {
    return text.includes(START)
      ? text.replace(MARK, (mark, index) => this.restore(this.#inline[index]?.source ?? mark.slice(1)))
      : text;
  }

  /** Restores every field of a node that is not text, such as code, an address or an attribute. */
  restoreFields(fields: object): void {
    for (const [key, value] of Object.entries(fields)) {
      if (typeof value === 'string') Object.assign(fields, { [key]: this.restore(value) });
      else if (value && typeof value === 'object' && key !== 'children' && key !== 'position')
        this.restoreFields(value);
    }
  }

  /** A text with its marks made into their nodes. */
  expand(text: Text): TreeNode[] {
    if (!text.value.includes(START)) return [text];
    const spellings = text.data?.spelling?.split(MARK);
    return text.value.split(MARK).flatMap((value, index): TreeNode[] => {
      if (index % 2 === 0) return value ? [{ type: 'text', value, data: { spelling: spellings?.[index] } }] : [];
      const { nodes = [textNode(START + value + END)] } = this.#inline[Number(value)] ?? {};
      return nodes.map((node) => ({ position: text.position, ...node }));
    });
  }

  /** Puts the nodes between a container's marks inside it. One that is left open ends with its parent. */
  nest(siblings: TreeNode[]): (TreeNode | Container)[] {
    const open: (TreeNode | Container)[][] = [[]];
    for (const node of siblings) {
      const [first] = node.type === 'heading' ? node.children : [];
      const [mark, index] = (first?.type === 'text' && /^(?:\uA7FD(\d+) ?|\uA7FE)/.exec(first.value)) || [];
      const build = this.#builds[Number(index)];
      if (mark === CLOSES) open.length = Math.max(1, open.length - 1);
      else if (mark && build && first?.type === 'text' && node.type === 'heading') {
        if (open.length > LIMITS.nesting) throw new NestingError(startOf(node).line);
        node.children.splice(
          0,
          1,
          ...(first.value === mark ? [] : [{ type: 'text' as const, value: first.value.slice(mark.length) }]),
        );
        const container: Container = { type: 'container', build, title: node, children: [] };
        open.at(-1)?.push(container);
        open.push(container.children);
      } else open.at(-1)?.push(node);
    }
    return open[0] ?? [];
  }
}
