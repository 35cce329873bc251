import type { Element, ElementContent, Root } from 'hast';
import type { Code, Heading, ListItem, Parents, Root as Tree } from 'mdast';
import { defaultHandlers, type Handler, type State, toHast } from 'mdast-util-to-hast';
import { sayIcons } from '../../markdown/tree/icons.ts';
import type { MapNode } from '../../model/corpus.ts';
import { encodePath } from '../../model/paths.ts';
import type * as Nodes from '../../model/tree.ts';
import { plainText, walk } from '../../model/tree.ts';
import type { Wording } from '../labels/wording.ts';
import { drawEmbed, drawImage, drawLink, type Resolve, withAddresses } from './addresses.ts';
import { drawCallout } from './callout.ts';
import { drawCode } from './code.ts';
import { element, UNINDEXED } from './element.ts';
import { drawGroup } from './groups.ts';
import { drawIcon } from './icons.ts';
import type { Library } from './libraries.ts';
import { drawMath } from './math.ts';
import type { MdxCode } from './mdx-code.ts';

/** Encloses MDX code in the HTML. Markdown cannot hold this character, so no author can forge it. */
export const CODE_MARK = '\0';

export interface DrawContext {
  node: MapNode;
  wording: Wording;
  resolve: Resolve;
  code?: MdxCode;
  /** Gains each one that the page turns out to need. */
  libraries: Set<Library>;
}

/** A page's tree as HTML: anchors, call-outs, tabs, highlighted code and working addresses. */
export function drawTree(tree: Tree, context: DrawContext): Root {
  const { node, wording, resolve, code, libraries } = context;
  const page = { libraries, macros: {} };
  // The title is the page's one H1, so a body that has others moves down a level.
  const shift = Number(node.sections.some(({ depth }) => depth === 1));
  const reviews = new Map(node.sections.map(({ anchor, review }) => [anchor, review]));
  const handlers: Record<string, Handler> = {
    root: (state) => defaultHandlers.root(state, tree) as ElementContent,
    paragraph: (state, paragraph) => (paragraph.children.length > 0 ? defaultHandlers.paragraph(state, paragraph) : []),
    heading: (state, heading: Heading) =>
      drawHeading(state, heading, shift, reviews.get(heading.data?.anchor ?? ''), wording),
    code: (_, block: Code) => {
      if (block.lang?.toLowerCase() !== 'mermaid') return drawCode(block);
      libraries.add('mermaid');
      return element('div', { className: ['diagram'] }, [drawCode(block)]);
    },
    break: () => element('br', {}),
    link: (state, link) => drawLink(link, state.all(link), resolve),
    image: (_, image) => drawImage(image, resolve),
    embed: (_, embed) => drawEmbed(embed, resolve),
    table: (state, table) => scrolling(defaultHandlers.table(state, table)),
    listItem: (state, item: ListItem, parent) => drawItem(defaultHandlers.listItem(state, item, parent), item, wording),
    element: (state, given: Nodes.Element) => {
      const drawn = element(given.name, withAddresses(given.attributes, resolve), state.all(given));
      return given.name === 'table' ? scrolling(drawn) : drawn;
    },
    label: (state, label: Nodes.Label) => element('p', { className: ['title'] }, state.all(label)),
    callout: (state, callout: Nodes.Callout) => drawCallout(state, callout, wording),
    group: (state, group: Nodes.Group) => drawGroup(state, group),
    badge: (state, badge: Nodes.Badge) =>
      element('span', { className: badge.tone ? ['badge', badge.tone] : ['badge'] }, state.all(badge)),
    icon: (_, icon: Nodes.Icon, parent) => drawIcon(icon.name, sayIcons(parent as Nodes.TreeNode)?.get(icon)),
    math: (_, { value }) => drawMath(value, true, page),
    inlineMath: (_, { value }) => drawMath(value, false, page),
    expression: (_, { value }: Nodes.Expression) => (code?.canRun(value) ? [run(`{${value}}`)] : []),
    program: (state, program: Nodes.Program) => drawProgram(state, program, code),
  };
  // `toHast` first searches its tree for footnotes, slowly. It gets those alone, and `root` then gives it the rest.
  const footnotes: Nodes.TreeNode[] = [];
  walk(tree.children, (child) =>
    child.type === 'footnoteDefinition' ? footnotes.push(child) : child.type !== 'paragraph',
  );
  const labels = { footnoteLabel: wording.say('footnotes'), footnoteBackLabel: wording.say('backToText') };
  return toHast({ type: 'root', children: footnotes }, { handlers, clobberPrefix: 'fp-', ...labels }) as Root;
}

function drawHeading(
  state: State,
  heading: Heading,
  shift: number,
  review: MapNode['sections'][number]['review'],
  wording: Wording,
): ElementContent[] {
  const id = heading.data?.anchor ?? '';
  if (heading.children.every(({ type }) => type === 'text') && !plainText(heading).trim())
    return [element('a', { id })];
  const former = heading.data?.formerAnchor ? [element('span', { id: heading.data.formerAnchor })] : [];
  const link = element('a', {
    href: `#${encodePath(id)}`,
    className: ['anchor'],
    ariaLabel: wording.say('linkToSection'),
  });
  const drawn = element(`h${Math.min(heading.depth + shift, 6)}`, { id }, [...former, ...state.all(heading), link]);
  if (!review) return [drawn];
  const standing = element('strong', {}, [wording.say(review.state)]);
  const properties = { className: ['review', review.state], ...UNINDEXED };
  return [drawn, element('p', properties, review.note ? [standing, ' ', review.note] : [standing])];
}

function scrolling(table: Element): ElementContent {
  const [head] = table.children.filter((child) => child.type === 'element');
  // A header with no text heads nothing, and a screen reader would announce it for each cell.
  for (const row of head?.children ?? []) {
    for (const cell of row.type === 'element' ? row.children : []) {
      if (cell.type === 'element' && cell.tagName === 'th' && cell.children.length === 0) cell.tagName = 'td';
    }
  }
  return element('div', { className: ['scroll'], tabIndex: 0 }, [table]);
}

function drawItem(drawn: Element, { checked }: ListItem, wording: Wording): Element {
  if (typeof checked !== 'boolean') return drawn;
  const parts = drawn.children.flatMap((child) =>
    child.type === 'element' && child.tagName === 'p' ? child.children : child,
  );
  const box = parts.find((part) => part.type === 'element' && part.tagName === 'input') as Element;
  box.properties.ariaLabel = wording.say(checked ? 'done' : 'notDone');
  return drawn;
}

/** Only a component that the page itself supplies, or an element with computed attributes, needs the bundler. */
function drawProgram(state: State, program: Nodes.Program, code: MdxCode | undefined): ElementContent[] {
  const { name, content } = program;
  const attributes = program.attributes.filter((attribute) => !attribute.code || code?.canRun(attribute.code));
  const runs = /^[a-z][\w-]*$/.test(name) ? attributes.some((attribute) => attribute.code) : code?.supplies(name);
  if (!runs) return state.all(program);
  const open = `<${[name, ...attributes.map(({ source }) => source)].join(' ')}>`;
  const children = [run(open), ...state.all({ ...program, children: content } as Parents), run(`</${name}>`)];
  // As one node, or line breaks would be put between its parts.
  return [{ type: 'root', children } as unknown as ElementContent];
}

function run(code: string): ElementContent {
  return { type: 'raw', value: CODE_MARK + code + CODE_MARK };
}
