import type { Root } from 'mdast';
import type { Point } from 'unist';
import { walk } from '../model/tree.ts';
import { chooseDialect } from './dialects/index.ts';
import { NestingError } from './guards.ts';
import { blankSplitComments, parseBody } from './parse.ts';
import type { Line } from './source/lines.ts';
import type { Page } from './source/page.ts';
import { rewriteSource } from './source/rewrite.ts';
import { normalise } from './tree/normalise.ts';

/** A body that cannot be parsed, with the place in its file. */
export class BodyError extends Error {
  readonly at: Point;

  constructor(cause: Error, at: Point) {
    super(cause.message, { cause });
    this.at = at;
  }
}

/** Reads a body, in its page's dialect, into the one tree. */
export function readTree(body: string, firstLine: number, page: Page): Root {
  const dialect = chooseDialect(page.syntax);
  const { text, lines } = rewriteSource(body, firstLine, dialect.forms, page);
  let [source, tree]: [string, Root?] = [text];
  try {
    tree = parseBody(text, page.format);
    source = blankSplitComments(text, tree);
    if (source !== text) tree = parseBody(source, page.format);
  } catch (error) {
    const [, line = error instanceof NestingError ? error.line : 1, column = 1] =
      /^(\d+):(\d+): /.exec((error as Error).message) ?? [];
    throw new BodyError(error as Error, placeInFile({ line: Number(line), column: Number(column) }, lines));
  }
  if (lines) {
    walk(tree.children, (node) => {
      if (node.position) node.position.start = placeInFile(node.position.start, lines);
    });
  }
  normalise(tree, source, dialect, page);
  for (const form of dialect.forms)
    if (form.tree && (form.sign?.test(body) || form.sign?.test(text) || !form.sign)) form.tree(tree, page);
  return tree;
}

function placeInFile(point: Point, lines: Line[] | undefined): Point {
  const origin = lines?.[Math.min(point.line, lines.length) - 1];
  if (!origin) return point;
  return {
    ...point,
    line: origin.line,
    column: origin.through.length > 0 ? 1 : Math.max(1, point.column + origin.shift),
  };
}
