import GithubSlugger from 'github-slugger';
import type { Root } from 'mdast';
import type { ParsedFile } from '../../model/parsed-file.ts';
import { plainText, startOf, type TreeNode, walk, wrap } from '../../model/tree.ts';
import { lettersOf, oneLine } from '../../text/one-line.ts';
import { chooseDialect } from '../dialects/index.ts';
import type { Page } from '../source/page.ts';

/** Gives each heading its anchor, and finds the title. An opening H1 that is the title leaves the body. */
export function nameHeadings(
  tree: Root,
  given: string | undefined,
  page: Page,
): Pick<ParsedFile, 'title' | 'titleHeading'> {
  const slugger = new GithubSlugger();
  const found: Pick<ParsedFile, 'title' | 'titleHeading'> = { title: oneLine(given ?? '') || undefined };
  const taken = new Set<string>();
  const headings: TreeNode[] = [];
  walk(tree.children, (node) => {
    if (node.type !== 'heading') return node.type !== 'paragraph' && node.type !== 'table';
    const [heading, custom] = [oneLine(plainText(node)), node.data?.anchor];
    const typed = oneLine(spell(node, (child) => child.data?.typed));
    const github = slugger.slug(custom ?? typed, custom !== undefined) || slugger.slug('section');
    const own = custom === undefined ? chooseDialect(page.syntax).anchor : undefined;
    const anchor =
      own?.(oneLine(spell(node, ({ type }) => (type === 'badge' ? '' : undefined))), taken, page) || github;
    taken.add(anchor);
    node.data = { ...node.data, anchor, formerAnchor: anchor === github ? node.data?.formerAnchor : github };
    headings.push(node);
    if (node.depth === 1 && heading !== '') found.title ??= heading;
    if (headings.length === 1 && node.depth === 1 && isSameTitle(heading, found.title ?? '')) {
      const anchors: TreeNode[] = [];
      let hasLinks = false;
      walk(node.children, (child) => {
        hasLinks ||= child.type === 'link';
        if (child.type === 'element' && child.attributes.id) anchors.push({ ...child, children: [] });
      });
      found.titleHeading = { anchor, hasLinks, ...startOf(node) };
      Object.assign(node, wrap('paragraph', anchors, { data: undefined }));
    }
    return false;
  });
  for (const { data } of headings)
    if (data?.formerAnchor && taken.has(data.formerAnchor)) data.formerAnchor = undefined;
  return found;
}

/** A node's words, with what `replace` gives in the place of some. */
function spell(node: TreeNode, replace: (node: TreeNode) => string | undefined): string {
  return (
    replace(node) ??
    ('children' in node ? node.children.map((child) => spell(child, replace)).join('') : plainText(node))
  );
}

/** Case and punctuation aside, but `C++` is not `C`. */
function isSameTitle(a: string, b: string): boolean {
  return lettersOf(a) === lettersOf(b) && a.replace(/[^+#]/g, '') === b.replace(/[^+#]/g, '');
}
