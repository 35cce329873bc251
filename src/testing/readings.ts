import { unescape as decode } from 'node:querystring';
import { Parser } from 'htmlparser2';
import { markdownToHtml } from 'satteri';
import { isHtmlName } from '../markdown/tree/elements.ts';
import { addressForAgents } from '../markdown/twin/template.ts';
import type { Corpus, MapNode } from '../model/corpus.ts';
import { sectionsText } from '../query/text/sections.ts';
import { renderBody } from '../site/body/render.ts';
import { loadWording } from '../site/labels/wording.ts';

/** What a reader can take from a page. */
export interface Reading {
  words: string[];
  links: string[];
  anchors: string[];
}

const wording = await loadWording('en');
/** What one side adds of its own: the kinds of call-out, and the names of footnotes, frames and lost images. */
const ADDED = /^(note|tip|info|warning|caution|important|danger|footnotes|image|not|available)$/;

/** A page as the site draws it, and as a Markdown renderer shows the agent's text. */
export function readBothWays(corpus: Corpus, given: MapNode): { site: Reading; twin: Reading } {
  const node = { ...given, sections: given.sections.map(({ review: _, ...section }) => section) };
  const html = node.file ? renderBody(node, node.file, { corpus, wording, hrefOf: addressForAgents }).html : '';
  const anchors = [
    ...node.sections.flatMap(({ anchor }) => anchor || []),
    ...(node.file?.anchors ?? []).map(([anchor]) => anchor),
  ];
  const twin = markdownToHtml(sectionsText(node.sections), { features: { frontmatter: false } }).html;
  return {
    site: readHtml(withSources(html).replace(/(class="frame">)[^<]*/g, '$1')),
    twin: { ...readHtml(twin.replace(/">Embedded[^<]*/g, '">')), anchors: anchors.sort() },
  };
}

/** What the site draws, as the words that an agent has for it. A fence's title is left out, as a renderer leaves it. */
function withSources(html: string): string {
  return html
    .replace(/<div class="code"><p class="title">.*?<\/p>/g, '')
    .replace(/<svg class="glyph"(?: role="img" aria-label="([^"]*)")?.*?<\/svg>/g, '$1')
    .replace(/<span class="katex">.*?x-tex">(.*?)<\/annotation>.*?<\/bdi>/gs, ' $1 ');
}

function readHtml(html: string): Reading {
  const links: string[] = [];
  const anchors: string[] = [];
  let text = '';
  const parser = new Parser({
    onopentag(name, attributes) {
      const { href, src, id, alt = '' } = attributes;
      const address = href ?? src;
      // An address that is its own text is among the words, whether or not it is made a link.
      const shown = /^[^<]*/
        .exec(html.slice(parser.endIndex + 1, parser.endIndex + 2000))?.[0]
        .replaceAll('&amp;', '&')
        .replaceAll('&#x26;', '&');
      if (address && !address.startsWith('#') && !(shown && decode(address).endsWith(decode(shown))))
        links.push(decode(address));
      if (id && !/^(fp-|footnote-label)/.test(id)) anchors.push(id);
      if (!isHtmlName(name) && name !== 'input') text += ` ${name} ${Object.keys(attributes).join(' ')} `;
      else
        text +=
          name === 'img' ? ` ${alt} ` : /^(a|b|i|em|mark|ins|strong|code|span|del|kbd|sub|sup)$/.test(name) ? '' : ' ';
    },
    ontext: (words) => (text += words),
  });
  parser.end(html);
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return { words: words.filter((word) => !ADDED.test(word)), links, anchors: anchors.sort() };
}
