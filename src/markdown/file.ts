import { hash } from 'node:crypto';
import type { Root } from 'mdast';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { ParsedFile } from '../model/parsed-file.ts';
import { HASH_LENGTH } from '../model/paths.ts';
import { plainText, type TreeNode, walk } from '../model/tree.ts';
import { parseFrontMatter } from './front-matter/read.ts';
import { NestingError } from './guards.ts';
import { MdxReader } from './mdx/jsx.ts';
import { outlineTree } from './outline.ts';
import { blankSplitComments, parseBody } from './parse.ts';
import { nameHeadings } from './tree/headings.ts';
import { normalise } from './tree/normalise.ts';

type Body = Pick<ParsedFile, 'body' | 'bodyLine' | 'format' | 'meta' | 'constants'>;
type Reading = Pick<ParsedFile, 'title' | 'titleHeading' | 'code'> & { tree: Root };

/** The hash by which a map, and a change set, know a source. */
export function sourceHash(text: string): string {
  return hash('sha256', text).slice(0, HASH_LENGTH);
}

/** Reads one document. It never throws, and never runs the document's code. `edit` changes its tree before anything is made of it. */
export function parseFile(path: string, text: string, { edit }: { edit?: (tree: Root) => Root } = {}): ParsedFile {
  const format = /\.mdx$/i.test(path) ? 'mdx' : 'md';
  const { raw, ...front } = parseFrontMatter(path, text.replaceAll('\0', '\ufffd'));
  const texts = Object.entries(raw).filter((pair): pair is [string, string] => typeof pair[1] === 'string');
  const constants = format === 'mdx' && front.body.includes('frontmatter.') ? Object.fromEntries(texts) : undefined;
  const file = { ...front, path, hash: sourceHash(text), format, constants } as const;
  const finish = ({ tree, ...reading }: Reading): ParsedFile => ({
    ...file,
    ...reading,
    ...outlineTree(tree, file.bodyLine),
    tree: edit && tree,
  });
  try {
    return finish(readBody(file, edit));
  } catch (error) {
    const problem = syntaxProblem(path, error as Error);
    // A draft is in no output, so its unfinished body loses nothing.
    file.problems.push(file.meta.draft ? { ...problem, severity: 'warning' } : problem);
    return finish(readBody({ ...file, body: '' }));
  }
}

/**
 * A page's one tree, which must not be changed. A map of many pages has no room for all of theirs, so a file keeps
 * only its outline, and the tree is read again for whoever needs it.
 */
export function pageTree(file: ParsedFile): Root {
  return file.tree ?? readBody(file).tree;
}

/** The file as it is with another tree. */
export function withTree(file: ParsedFile, tree: Root): ParsedFile {
  return { ...file, ...outlineTree(tree, file.bodyLine), tree };
}

/** The file after `transform`, which may change its tree in any way. What that adds is read as an author's would be. */
export async function transformTree(file: ParsedFile, transform: (tree: Root) => Promise<Root>): Promise<ParsedFile> {
  const given = structuredClone(pageTree(file));
  const spelt = (node: TreeNode): string => (node.type === 'link' ? node.url : '') + plainText(node);
  const isSpelt = (node: TreeNode): boolean => node.type === 'text' || node.type === 'link';
  const before = new Map<TreeNode, string>();
  walk(given.children, (node) => void (isSpelt(node) && before.set(node, spelt(node))));
  const tree = await transform(given);
  walk(tree.children, (node) => {
    if (isSpelt(node) && node.data && before.get(node) !== spelt(node))
      node.data = { ...node.data, spelling: undefined };
  });
  normalise(tree, '', new MdxReader({}));
  nameHeadings(tree, file.title);
  return withTree(file, tree);
}

function readBody({ body, bodyLine, format, meta, constants }: Body, edit?: (tree: Root) => Root): Reading {
  // With empty lines for the front matter, every position is the file's own.
  const text = '\n'.repeat(bodyLine - 1) + body;
  let tree = parseBody(text, format);
  const source = blankSplitComments(text, tree);
  if (source !== text) tree = parseBody(source, format);
  const mdx = new MdxReader(constants ?? {});
  normalise(tree, source, mdx);
  tree = edit?.(tree) ?? tree;
  return { tree, code: mdx.code, ...nameHeadings(tree, meta.title) };
}

function syntaxProblem(file: string, error: Error): Diagnostic {
  if (error instanceof NestingError || error instanceof RangeError) {
    const { line, message } = error instanceof NestingError ? error : new NestingError(1);
    const hint = 'Flatten them, or close those that are left open.';
    return { rule: 'limit', severity: 'error', file, line, column: 1, message, hint };
  }
  const [, line = '1', column = '1', cause = error.message] =
    /^(\d+):(\d+): (.*?)(?: \([\w-]+:[a-z-]+\))?$/s.exec(error.message) ?? [];
  const place = { severity: 'error', file, line: Number(line), column: Number(column) } as const;
  const hint =
    'In .mdx, `<` and `{` start code. Close the tag, write `\\<` or `\\{` for the character, or rename the file to .md.';
  return {
    ...place,
    rule: 'mdx',
    message: `This is not valid MDX. ${cause.replace(/ \(\d+:\d+[-:\d]*\)/, '')}.`,
    hint,
  };
}
