import type { Root } from 'mdast';
import type { Position } from '../model/diagnostic.ts';
import type { ParsedFile, ParsedSection, SourceLink } from '../model/parsed-file.ts';
import { childrenOf, plainText, startOf, type TreeNode } from '../model/tree.ts';
import { detach, oneLine } from '../text/one-line.ts';
import { stubLinkOf } from './stub.ts';
import { countTokens } from './tokens.ts';
import { fillTemplate } from './twin/template.ts';
import { writeSections } from './twin/write.ts';

export type Outline = Pick<ParsedFile, 'sections' | 'anchors' | 'links' | 'stubLink' | 'opening'>;

const OPENING_PARAGRAPHS = 3;
/** What parts the words of a node from those that follow. */
const AFTER = new Map(
  Object.entries({
    tableCell: ' ',
    td: ' ',
    th: ' ',
    paragraph: '\n',
    tableRow: '\n',
    code: '\n',
    math: '\n',
    break: '\n',
    label: '\n',
  }),
);

/** A link, an image or a frame, as the corpus is asked about it. */
export function describeLink(node: TreeNode): SourceLink | undefined {
  if (node.type !== 'link' && node.type !== 'image' && node.type !== 'embed') return undefined;
  const label = oneLine(node.type === 'image' ? (node.alt ?? '') : plainText(node));
  const { line, column } = startOf(node);
  return { kind: node.type === 'image' ? 'image' : 'link', url: detach(node.url.trim()), label, line, column };
}

/** What the map keeps of a tree: its sections, each as words and as the agent's text, and its links and anchors. */
export function outlineTree(tree: Root, bodyLine: number): Outline {
  let section = openSection('', '', 0, { line: bodyLine, column: 1 });
  const sections = [section];
  const anchors: Outline['anchors'] = [];
  const links: SourceLink[] = [];
  const numbers = new Map<TreeNode, number>();
  let frame: number | undefined;

  const visit = (node: TreeNode): void => {
    const { type } = node;
    if (type === 'text' || type === 'inlineCode' || type === 'code' || type === 'math' || type === 'inlineMath')
      section.plain += node.value;
    if (type === 'text') return;
    if (node.type === 'heading') {
      section = openSection(node.data?.anchor ?? '', oneLine(plainText(node)), node.depth, startOf(node));
      sections.push(section);
    }
    const link = describeLink(node);
    if (link) numbers.set(node, links.push(link) - 1);
    if (node.type === 'embed' && node.name === 'iframe') frame ??= links.length - 1;
    const anchor =
      node.type === 'element' ? node.attributes.id : (node.data?.hProperties?.id ?? node.data?.formerAnchor);
    if (anchor) anchors.push([String(anchor), section.anchor]);
    for (const child of childrenOf(node)) visit(child);
    // A heading's words are the section's name, not its text.
    if (node.type === 'heading') section.plain = '';
    else section.plain += wordsAfter(node);
  };
  for (const node of tree.children) visit(node);

  writeSections(tree, numbers).forEach(({ markup, template }, index) => {
    const written = sections[index] as ParsedSection;
    written.plain = written.plain.trim();
    written.template = template;
    written.tokens = countTokens(`${written.heading}\n${fillTemplate(template, links, (link) => links[link]?.url)}`);
    if (markup && markup !== written.heading) written.markup = markup;
  });
  const paragraphs = tree.children.filter((node) => node.type === 'paragraph' && node.children.length > 0);
  const opening = paragraphs.slice(0, OPENING_PARAGRAPHS).map((node) => oneLine(plainText(node)));
  return {
    sections,
    anchors,
    links,
    stubLink: stubLinkOf(sections, links, frame),
    opening: opening.filter(Boolean).join('\n').slice(0, 1000),
  };
}

function openSection(anchor: string, heading: string, depth: number, { line, column }: Position): ParsedSection {
  return { anchor, heading, depth, plain: '', template: '', tokens: 0, line, column };
}

function wordsAfter(node: TreeNode): string {
  if (node.type !== 'element') return AFTER.get(node.type) ?? '';
  return node.inline ? '' : (AFTER.get(node.name) ?? '\n');
}
