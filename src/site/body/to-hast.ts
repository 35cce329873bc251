import type { ElementContent, Root } from 'hast';
import type { Blockquote, Code, Definition, FootnoteDefinition, Heading, Html, Nodes, Parents } from 'mdast';
import { defaultHandlers, type Handler, type State, toHast } from 'mdast-util-to-hast';
import type { ContainerDirective } from 'satteri';
import type { JsxElement } from '../../markdown/components.ts';
import { parseBody } from '../../markdown/parse.ts';
import type { Corpus, MapNode } from '../../model/corpus.ts';
import type { ParsedFile } from '../../model/parsed-file.ts';
import type { Wording } from '../labels/wording.ts';
import { element } from './element.ts';
import { type MdxCode, mdxCodeOf } from './mdx-code.ts';
import { expressionToHast, jsxToHast, type MdxContext } from './mdx-elements.ts';
import { calloutType, PART, Parts } from './parts.ts';
import { sanitized, tamedHtml } from './sanitize.ts';

const ALERT = /^\[!(note|tip|important|warning|caution)\][ \t]*(\n|$)/i;

type Landmark = Heading | Definition | FootnoteDefinition;

export interface BodyTree {
  tree: Root;
  parts: Parts;
  code?: MdxCode;
}

/** A page's body as an HTML tree that holds nothing active. Only a body with HTML of its own pays for sanitising. */
export function bodyTreeOf(corpus: Corpus, node: MapNode, file: ParsedFile, wording: Wording): BodyTree {
  const markdown = parseBody(file.body, file.format);
  const parts = new Parts();
  const landmarks = landmarksOf(markdown);
  const headings = landmarks.filter((node) => node.type === 'heading').slice(file.titleHeading ? 1 : 0);
  const sections = node.sections.filter(({ depth }) => depth > 0);
  const sectionOf = new Map(headings.map((heading, index) => [heading, sections[index]]));
  // The title is the page's one H1, so a body that has others moves down a level.
  const shift = Number(headings.some(({ depth }) => depth === 1));

  let hasHtml = false;
  let lowerCased: string | undefined;
  // MDX has no tag that is left open.
  const isClosed = (tag: string): boolean => {
    lowerCased ??= file.body.toLowerCase();
    return file.format === 'mdx' || lowerCased.includes(`</${tag}`);
  };
  const html = (markup: string): ElementContent => {
    hasHtml = true;
    return { type: 'raw', value: tamedHtml(markup, isClosed) };
  };
  const mdx: MdxContext | undefined =
    file.format === 'mdx' ? { code: mdxCodeOf(corpus, file), parts, html } : undefined;

  const handlers: Record<string, Handler> = {
    root: (state) => defaultHandlers.root(state, markdown) as ElementContent,
    html: (_, { value }: Html) => (/^<!--(?:(?!-->)[\s\S])*-->\s*$/.test(value) ? undefined : html(value)),
    heading: (state, heading: Heading) => {
      if (!sectionOf.has(heading)) return undefined;
      const section = sectionOf.get(heading);
      if (!section) return defaultHandlers.heading(state, heading);
      return parts.add({ kind: 'heading', section }, state.all(heading), `h${Math.min(heading.depth + shift, 6)}`);
    },
    code: (_, { value, lang, meta }: Code) => {
      const title = /\btitle=(["'])(.*?)\1/.exec(meta ?? '')?.[2];
      return parts.add({ kind: 'code', code: value, language: /[\w#+-]+/.exec(lang ?? '')?.[0], title }, [], 'pre');
    },
    blockquote: (state, quote: Blockquote) => alertOf(state, quote, parts) ?? defaultHandlers.blockquote(state, quote),
    containerDirective: (state, directive: ContainerDirective) => directiveOf(state, directive, parts),
    ...(mdx && mdxHandlers(mdx)),
  };
  // `toHast` first searches its tree for definitions, slowly. It gets those alone, and `root` then gives it the rest.
  const definitions = landmarks.filter((node) => node.type !== 'heading');
  const tree = toHast(
    { type: 'root', children: definitions },
    {
      handlers,
      clobberPrefix: 'fp-',
      footnoteLabel: wording.say('footnotes'),
      footnoteBackLabel: wording.say('backToText'),
    },
  ) as Root;
  return { tree: hasHtml ? sanitized(tree) : tree, parts, code: mdx?.code };
}

function landmarksOf(node: Nodes, found: Landmark[] = []): Landmark[] {
  if (node.type === 'heading' || node.type === 'definition' || node.type === 'footnoteDefinition') found.push(node);
  if (node.type !== 'heading' && 'children' in node) for (const child of node.children) landmarksOf(child, found);
  return found;
}

function mdxHandlers(context: MdxContext): Record<string, Handler> {
  const jsx: Handler = (state, node: JsxElement, parent) => {
    const content = jsxToHast(state, node, context);
    // Blocks get line breaks between them, which must not fall inside an element. The wrapper is dropped later.
    return parent?.type === 'root' && content.length > 1 ? element(PART, {}, content) : content;
  };
  const expression: Handler = (_, { value }: { value: string }) => expressionToHast(value, context);
  return {
    mdxjsEsm: () => undefined,
    mdxJsxFlowElement: jsx,
    mdxJsxTextElement: jsx,
    mdxFlowExpression: expression,
    mdxTextExpression: expression,
  };
}

/** GitHub's `> [!NOTE]`. */
function alertOf(state: State, quote: Blockquote, parts: Parts): ElementContent | undefined {
  const [paragraph] = quote.children;
  const [text] = paragraph?.type === 'paragraph' ? paragraph.children : [];
  const marker = text?.type === 'text' ? ALERT.exec(text.value) : null;
  if (!marker || text?.type !== 'text' || paragraph?.type !== 'paragraph') return undefined;
  text.value = text.value.slice(marker[0].length);
  if (text.value === '') paragraph.children.splice(0, paragraph.children[1]?.type === 'break' ? 2 : 1);
  if (paragraph.children.length === 0) quote.children.shift();
  const type = marker[1]?.toLowerCase() === 'caution' ? 'danger' : calloutType(marker[1]);
  return parts.add({ kind: 'callout', type }, [parts.add({ kind: 'title' }), ...state.all(quote)]);
}

/** `:::note[Title]`. */
function directiveOf(state: State, directive: ContainerDirective, parts: Parts): ElementContent {
  const [first, ...rest] = directive.children;
  const labelled = first?.type === 'paragraph' && (first.data as { directiveLabel?: boolean })?.directiveLabel;
  const named = directive.attributes?.title;
  const title = labelled ? state.all(first) : named ? [element('span', {}, [named])] : [];
  const body = state.all({ ...directive, children: labelled ? rest : directive.children } as Parents);
  return parts.add({ kind: 'callout', type: calloutType(directive.name) }, [
    parts.add({ kind: 'title' }, title),
    ...body,
  ]);
}
