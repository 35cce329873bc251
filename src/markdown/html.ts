import { Parser } from 'htmlparser2';
import type { Nodes } from 'mdast';
import type { Gatherer } from './gatherer.ts';
import { imageMark, LINK_END, linkStart } from './template.ts';

/** Elements whose content is code, not words. */
export const SILENT_ELEMENTS: readonly string[] = ['script', 'style', 'template'];

const FRAMES = ['iframe', 'embed', 'video', 'audio', 'source'];

/** The agent's text for an element that stands for a picture or a frame, if it is one. */
export function embedText(
  name: string,
  attributes: Record<string, string>,
  range: [number, number],
  into: Gatherer,
): string | undefined {
  const { src, alt = '', title } = attributes;
  if (!src) return undefined;
  if (name === 'img') return imageMark(into.addLink('image', src, alt, range));
  if (!FRAMES.includes(name)) return undefined;
  const index = into.addLink('link', src, '', range);
  if (name === 'iframe') into.frame ??= index;
  return `${linkStart(index)}Embedded${title ? `: ${title}` : ''}${LINK_END}`;
}

/** Rewrites raw HTML for an agent: links and images become Markdown's, and comments and scripts go. */
export function htmlText(start: number, end: number, into: Gatherer): string {
  const { body } = into;
  const html = body.slice(start, end);
  // Markdown hands over inline tags one at a time, and a parser drops a closing tag that it did not see open.
  if (/^<\/a\s*>$/i.test(html)) return LINK_END;
  if (/^<\/(iframe|script|style)\s*>$/i.test(html)) return '';
  // `<your team name>` is a tag only by accident, and its words matter.
  if (/^<[a-z]+(?: [a-z]+)+>$/i.test(html) && !/^<(a|details|iframe|input|script|style|template|video) /i.test(html)) {
    into.addWords(html.slice(1, -1));
    return html;
  }
  let [text, done, silent] = ['', 0, 0];
  const replace = (replacement: string, from = parser.startIndex): void => {
    text += html.slice(done, Math.max(from, done)) + replacement;
    done = Math.max(done, parser.endIndex + 1);
  };
  const parser: Parser = new Parser({
    onopentag(name, attributes, implied) {
      if (implied) return;
      const range: [number, number] = [start + parser.startIndex, start + parser.endIndex + 1];
      const anchor = attributes.id ?? (name === 'a' ? attributes.name : undefined);
      if (anchor) into.addAnchor(anchor);
      if (SILENT_ELEMENTS.includes(name)) silent++;
      if (silent > 0) return replace('', silent === 1 && SILENT_ELEMENTS.includes(name) ? parser.startIndex : done);
      if (name === 'a') return replace(attributes.href ? linkStart(addRawLink(attributes.href, range, into)) : '');
      into.addWords(/^(b|i|u|em|strong|span|code|kbd|sub|sup)$/.test(name) ? '' : ' ');
      replace(embedText(name, attributes, range, into) ?? `<${name}${spans(attributes)}>`);
    },
    onclosetag(name, implied) {
      if (silent > 0 && SILENT_ELEMENTS.includes(name)) {
        silent--;
        done = implied ? html.length : parser.endIndex + 1;
      } else if (!implied && silent === 0 && (name === 'a' || name === 'iframe')) replace(name === 'a' ? LINK_END : '');
    },
    ontext(words) {
      if (silent === 0) into.addWords(words);
    },
    oncomment() {
      if (silent === 0) replace('');
    },
  });
  parser.end(html);
  return text + html.slice(done);
}

/** Of a tag's attributes, only those that shape a table say anything to an agent. */
function spans({ colspan, rowspan }: Record<string, string>): string {
  return Object.entries({ colspan, rowspan })
    .map(([name, value]) => (Number(value) > 1 ? ` ${name}="${Number(value)}"` : ''))
    .join('');
}

function addRawLink(href: string, [start, end]: [number, number], into: Gatherer): number {
  const inner = /^([\s\S]*?)<\/a\s*>/i.exec(into.body.slice(end, end + 2000));
  const label = inner?.[1]?.replace(/<[^<>]*>/g, '') ?? '';
  return into.addLink('link', href, label, [start, end + (inner?.[0].length ?? 0)]);
}

/**
 * A comment inside an HTML block may run past the blank line that ends the block, and Markdown then reads its
 * second half as text. This blanks such comments out, keeping every offset and line.
 */
export function blankSplitComments(body: string, tree: Nodes): string {
  let [result, done] = ['', 0];
  const lastClosing = body.lastIndexOf('-->');
  const visit = (node: Nodes): void => {
    if ('children' in node) node.children.forEach(visit);
    if (node.type !== 'html') return;
    const [start, end] = [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
    const opening = body.slice(start, end).lastIndexOf('<!--');
    if (opening < 0 || start + opening < done || start + opening + 2 > lastClosing) return;
    const closing = body.indexOf('-->', start + opening + 2) + 3;
    if (closing <= end) return;
    result += body.slice(done, start + opening) + body.slice(start + opening, closing).replace(/[^\n]/g, ' ');
    done = closing;
  };
  if (body.includes('<!--')) visit(tree);
  return result + body.slice(done);
}
