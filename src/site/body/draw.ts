import type { Element, ElementContent, RootContent } from 'hast';
import type { NodeSection } from '../../model/corpus.ts';
import { encodePath } from '../../model/paths.ts';
import type { Wording } from '../labels/wording.ts';
import { type AddressContext, withAddresses } from './addresses.ts';
import { element, escapeHtml, textOf } from './element.ts';
import { highlight } from './highlight.ts';
import { PART, type Part, type Parts } from './parts.ts';

/** Encloses the code of a program part in the HTML. Markdown cannot hold this character, so no author can forge it. */
export const CODE_MARK = '\0';

const UNINDEXED = { dataPagefindIgnore: '' };

/** Gives a sanitised tree the site's own markup: anchors, call-outs, tabs, highlighted code and working addresses. */
export function draw(nodes: RootContent[], parts: Parts, context: AddressContext): ElementContent[] {
  return nodes.flatMap((node): ElementContent[] => {
    if (node.type === 'text') return [node];
    if (node.type !== 'element') return [];
    const part = parts.of(node);
    delete node.properties.dataPart;
    node.children = draw(node.children, parts, context);
    if (part) return drawPart(part, node, context.wording);
    if (node.tagName === PART) return node.children;
    if (node.tagName === 'table') return [element('div', { className: ['scroll'], tabIndex: 0 }, [node])];
    if (node.tagName === 'pre') node.properties.tabIndex = 0;
    if (node.tagName === 'input') {
      node.properties.ariaLabel = context.wording.say(node.properties.checked ? 'done' : 'notDone');
    }
    // A header with no text heads nothing, and a screen reader would announce it for each cell.
    if (node.tagName === 'th' && node.children.length === 0) node.tagName = 'td';
    return withAddresses(node, context);
  });
}

function drawPart(part: Part, node: Element, wording: Wording): ElementContent[] {
  const { children } = node;
  switch (part.kind) {
    case 'heading':
      return heading(node, part.section, wording);
    case 'code':
      return [codeBlock(part)];
    case 'title':
      return [element('p', { className: ['title'] }, children)];
    case 'callout': {
      const [title] = children;
      if (title?.type === 'element' && title.children.length === 0) {
        title.children.push(element('span', UNINDEXED, [wording.say(part.type)]));
      }
      return [element('div', { className: ['callout', part.type], role: 'note' }, children)];
    }
    case 'program':
      return [markup(CODE_MARK + part.open + CODE_MARK), ...children, markup(CODE_MARK + part.close + CODE_MARK)];
    default:
      return [element('div', { className: [part.kind] }, children)];
  }
}

function heading(node: Element, { anchor, review }: NodeSection, wording: Wording): ElementContent[] {
  if (!textOf(node).trim() && !node.children.some(({ type }) => type !== 'text')) return [element('a', { id: anchor })];
  node.properties.id = anchor;
  node.children.push(
    element('a', { href: `#${encodePath(anchor)}`, className: ['anchor'], ariaLabel: wording.say('linkToSection') }),
  );
  if (!review) return [node];
  const state = element('strong', {}, [wording.say(review.state)]);
  const properties = { className: ['review', review.state], ...UNINDEXED };
  return [node, element('p', properties, review.note ? [state, ' ', review.note] : [state])];
}

function codeBlock({ code, language, title }: Extract<Part, { kind: 'code' }>): ElementContent {
  const caption = title ? `<p class="title">${escapeHtml(title)}</p>` : '';
  const html = (language && highlight(code, language)) || escapeHtml(code);
  const attributes = language ? ` class="language-${escapeHtml(language)}"` : '';
  return markup(`<div class="code">${caption}<pre tabindex="0"><code${attributes}>${html}</code></pre></div>`);
}

function markup(value: string): ElementContent {
  return { type: 'raw', value };
}
