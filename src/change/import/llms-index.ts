import type { Nodes } from 'mdast';
import { oneLine } from '../../parse/gatherer.ts';
import { parseBody } from '../../parse/markdown.ts';

export interface LlmsLink {
  title: string;
  url: string;
  notes: string;
}

export interface LlmsSection {
  /** Empty for what comes before the first `##`. */
  title: string;
  /** Markdown that is not a list of links. */
  text: string[];
  links: LlmsLink[];
}

export interface LlmsIndex {
  title?: string;
  summary?: string;
  sections: LlmsSection[];
}

/** Reads the llms.txt format: an H1, a quoted summary, and sections that list `[title](url): notes`. */
export function parseLlmsTxt(text: string): LlmsIndex {
  let section: LlmsSection = { title: '', text: [], links: [] };
  const index: LlmsIndex = { sections: [section] };
  const keep = ({ position }: Nodes): void =>
    void section.text.push(text.slice(position?.start.offset, position?.end.offset));
  const readItem = (item: Nodes & { type: 'listItem' }): void => {
    const [first, ...rest] = item.children;
    const parts = first?.type === 'paragraph' ? first.children : [];
    const link = linkIn(parts[0]);
    if (link) {
      const notes = [...parts.slice(1), ...rest.filter(({ type }) => type !== 'list')].map(wordsOf).join('');
      section.links.push({
        title: oneLine(wordsOf(link)),
        url: link.url,
        notes: oneLine(notes).replace(/^[:\s–—-]+/, ''),
      });
    } else if (first && first.type !== 'list') section.text.push(`- ${oneLine(wordsOf(first))}`);
    for (const list of item.children) if (list.type === 'list') list.children.forEach(readItem);
  };
  for (const node of parseBody(text, 'md').children) {
    if (node.type === 'heading' && node.depth === 1 && index.title === undefined) index.title = oneLine(wordsOf(node));
    else if (node.type === 'heading' && node.depth <= 2) {
      section = { title: oneLine(wordsOf(node)) || 'Pages', text: [], links: [] };
      index.sections.push(section);
    } else if (node.type === 'blockquote' && section.title === '' && index.summary === undefined)
      index.summary = oneLine(wordsOf(node));
    else if (
      node.type === 'list' &&
      /^\s*(?:[-*+]|\d+\.)\s+[*_]*\[/m.test(text.slice(node.position?.start.offset, node.position?.end.offset))
    )
      node.children.forEach(readItem);
    else if (node.type !== 'heading' || section.title === '') keep(node);
  }
  return index;
}

function linkIn(node: Nodes | undefined): (Nodes & { type: 'link' }) | undefined {
  if (node?.type === 'link') return node;
  return node?.type === 'strong' || node?.type === 'emphasis' ? linkIn(node.children[0]) : undefined;
}

function wordsOf(node: Nodes): string {
  if ('children' in node) return node.children.map(wordsOf).join('') + (node.type === 'paragraph' ? ' ' : '');
  return 'value' in node ? node.value : ' ';
}
