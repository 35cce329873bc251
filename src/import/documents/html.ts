import type { Element, Root } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import { toMdast } from 'hast-util-to-mdast';
import remarkGfm from 'remark-gfm';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import { oneLine } from '../../text/one-line.ts';

/** Where a saved page has its own text, the surest first. The first two are Confluence's. */
const CONTENT: ((element: Element) => boolean)[] = [
  ({ properties }) => properties.id === 'main-content',
  ({ properties }) => String(properties.className).includes('wiki-content'),
  ({ tagName }) => tagName === 'main',
  ({ tagName }) => tagName === 'body',
];

const writer = unified().use(remarkGfm, { tablePipeAlign: false }).use(remarkStringify, { bullet: '-', rule: '-' });

function listElements(parent: Root | Element): Element[] {
  return parent.children.flatMap((child) => (child.type === 'element' ? [child, ...listElements(child)] : []));
}

/** A page's title, if its text does not open with one, and that text as Markdown. `relink` gives each address its new form. */
export function convertHtml(
  html: string,
  relink: (url: string, isImage: boolean) => string,
): { title?: string; markdown: string } {
  const elements = listElements(fromHtml(html));
  const content = CONTENT.map((isContent) => elements.find(isContent)).find(Boolean) as Element;
  for (const element of listElements(content)) {
    const { tagName, properties } = element;
    if (tagName === 'nav' || String(properties.className).includes('toc-macro')) element.children = [];
    if (tagName === 'img' && properties.src) properties.src = relink(String(properties.src), true);
    if (tagName === 'a' && properties.href) properties.href = relink(String(properties.href), false);
    // Word has no header row unless its author set one, and Markdown has no table without.
    const cells =
      tagName === 'table' ? (listElements(element).find((one) => one.tagName === 'tr')?.children ?? []) : [];
    for (const cell of cells) if (cell.type === 'element') cell.tagName = 'th';
    if (tagName === 'td' || tagName === 'th') joinParagraphs(element);
  }
  const markdown = writer.stringify(
    toMdast({ type: 'root', children: content.children }) as Parameters<typeof writer.stringify>[0],
  );
  const [text] = elements.find(({ tagName }) => tagName === 'title')?.children ?? [];
  // Confluence puts the space's name first.
  const title = text?.type === 'text' ? oneLine(text.value).replace(/^.*? : /, '') : undefined;
  return { title: /^# /.test(markdown) ? undefined : title, markdown };
}

/** A cell is one line, and its paragraphs and items must not run into one word. */
function joinParagraphs(cell: Element): void {
  const blocks = listElements(cell).filter(({ tagName }) => /^(p|li|div)$/.test(tagName));
  for (const block of blocks.slice(0, -1))
    block.children.push({ type: 'text', value: block.tagName === 'li' ? '; ' : ' ' });
  for (const inner of listElements(cell)) if (/^(p|li|div|ul|ol)$/.test(inner.tagName)) inner.tagName = 'span';
}
