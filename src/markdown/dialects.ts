import type { Heading, Html, Nodes } from 'mdast';

/* Forms that people write and that the parser leaves raw, made into the nodes that they stand for. */

type Place = NonNullable<Nodes['position']>;

/** The place of some text on the first line of a node. */
function placeIn({ start }: Place, from: number, length: number): Place {
  const point = (shift: number): Place['start'] => ({
    line: start.line,
    column: start.column + shift,
    offset: (start.offset ?? 0) + shift,
  });
  return { start: point(from), end: point(from + length) };
}

/** A plain `<h2>` alone on its line is a heading like any other: it can be the title, and starts a section. */
export function headingOf({ value, position }: Html): Heading | undefined {
  const [, opening, depth, text] = /^(<h([1-6])(?: [^<>\n]*)?>)([^<>&\n]+)<\/h\2>\s*$/i.exec(value) ?? [];
  if (!opening || !text || !position) return undefined;
  const anchor = /\sid=["']?([^\s"'>]+)/i.exec(opening)?.[1];
  const children: Heading['children'] = [
    { type: 'text', value: text, position: placeIn(position, opening.length, text.length) },
  ];
  return {
    type: 'heading',
    depth: Number(depth) as Heading['depth'],
    children,
    position,
    data: { anchor } as Heading['data'],
  };
}

/** Docusaurus writes `:::tip Title`, whose title the parser drops. This gives it the form of `:::tip[Title]`. */
export function keepBareTitle({ children, position }: Nodes & { type: 'containerDirective' }, body: string): void {
  const start = position?.start.offset ?? 0;
  const [, opening, value] = /^(:+[\w-]+[ \t]+)([^\s{].*)/.exec(body.slice(start, start + 300)) ?? [];
  if (!opening || !value || !position) return;
  const place = placeIn(position, opening.length, value.length);
  const data = { directiveLabel: true } as Heading['data'];
  children.unshift({ type: 'paragraph', data, position: place, children: [{ type: 'text', value, position: place }] });
}

/** Inside a paragraph, a script comes as two tags with its code between them as prose. This makes it one node. */
export function joinInlineCode(children: Nodes[], body: string): void {
  let opening: { name: string; index: number } | undefined;
  let kept = 0;
  for (const child of children) {
    children[kept++] = child;
    const [, closes, name] = (child.type === 'html' && /^<(\/?)(script|style)\b[^<>]*>$/i.exec(child.value)) || [];
    if (name && !closes) opening ??= { name: name.toLowerCase(), index: kept - 1 };
    if (!closes || !opening || opening.name !== name?.toLowerCase()) continue;
    const [start, end] = [children[opening.index]?.position?.start, child.position?.end];
    if (!start || !end) continue;
    children[opening.index] = { type: 'html', value: body.slice(start.offset, end.offset), position: { start, end } };
    kept = opening.index + 1;
    opening = undefined;
  }
  if (kept < children.length) children.length = kept;
}
