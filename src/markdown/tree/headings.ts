import GithubSlugger from 'github-slugger';
import type { Root } from 'mdast';
import type { ParsedFile } from '../../model/parsed-file.ts';
import { plainText, startOf, type TreeNode, walk, wrap } from '../../model/tree.ts';
import { lettersOf, oneLine } from '../../text/one-line.ts';

/** Gives each heading its anchor, and finds the title. An opening H1 that is the title leaves the body. */
export function nameHeadings(tree: Root, given: string | undefined): Pick<ParsedFile, 'title' | 'titleHeading'> {
  const slugger = new GithubSlugger();
  const found: Pick<ParsedFile, 'title' | 'titleHeading'> = { title: oneLine(given ?? '') || undefined };
  let count = 0;
  walk(tree.children, (node) => {
    if (node.type !== 'heading') return node.type !== 'paragraph' && node.type !== 'table';
    const [heading, custom] = [oneLine(plainText(node)), node.data?.anchor];
    const anchor = slugger.slug(custom ?? heading, custom !== undefined) || slugger.slug('section');
    node.data = { ...node.data, anchor };
    if (node.depth === 1 && heading !== '') found.title ??= heading;
    if (count++ === 0 && node.depth === 1 && isSameTitle(heading, found.title ?? '')) {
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
  return found;
}

/** Case and punctuation aside, but `C++` is not `C`. */
function isSameTitle(a: string, b: string): boolean {
  return lettersOf(a) === lettersOf(b) && a.replace(/[^+#]/g, '') === b.replace(/[^+#]/g, '');
}
