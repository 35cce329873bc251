import type { Root } from 'mdast';
import { markdownToMdast, mdxToMdast } from 'satteri';
import { walk } from '../model/tree.ts';
import { refuseCrossedEmphasis, refuseDeepLines } from './guards.ts';
import { refuseDeepMdx } from './mdx/guards.ts';

/**
 * Parses a body as GitHub does. None of its MDX is run.
 * Throws on an MDX syntax error, and past the limit on nesting.
 */
export function parseBody(body: string, format: 'md' | 'mdx'): Root {
  refuseDeepLines(body);
  refuseCrossedEmphasis(body);
  if (format === 'mdx') refuseDeepMdx(body);
  const features = { frontmatter: false };
  return (format === 'mdx' ? mdxToMdast : markdownToMdast)(body, { features });
}

/**
 * A comment inside an HTML block may run past the blank line that ends the block, and Markdown then reads its
 * second half as text. This blanks such comments out, keeping every offset and line.
 */
export function blankSplitComments(body: string, tree: Root): string {
  if (!body.includes('<!--')) return body;
  let [result, done] = ['', 0];
  const lastClosing = body.lastIndexOf('-->');
  walk(tree.children, ({ type, position }) => {
    if (type !== 'html') return;
    const [start, end] = [position?.start.offset ?? 0, position?.end.offset ?? 0];
    const opening = start + body.slice(start, end).lastIndexOf('<!--');
    if (opening < Math.max(start, done) || opening + 2 > lastClosing) return;
    const closing = body.indexOf('-->', opening + 2) + 3;
    if (closing <= end) return;
    result += body.slice(done, opening) + body.slice(opening, closing).replace(/[^\n]/g, ' ');
    done = closing;
  });
  return result + body.slice(done);
}
