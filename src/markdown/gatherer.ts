import GithubSlugger from 'github-slugger';
import type { Position } from '../model/diagnostic.ts';
import type { MdxCode, ParsedFile, ParsedSection, SourceLink } from '../model/parsed-file.ts';

type OpenSection = Omit<ParsedSection, 'template' | 'tokens'>;

/** What one pass over a body collects beside the agent's text: sections, words, links, anchors and code. */
export class Gatherer {
  readonly sections: OpenSection[];
  readonly links: SourceLink[] = [];
  readonly anchors: ParsedFile['anchors'] = [];
  readonly code: MdxCode[] = [];
  readonly paragraphs: string[] = [];
  /** The index in `links` of the first frame. */
  frame?: number;
  title?: string;
  titleHeading?: ParsedFile['titleHeading'];
  readonly body: string;
  readonly #bodyLine: number;
  readonly #slugger = new GithubSlugger();
  #lineStarts?: number[];

  constructor(body: string, bodyLine: number, title: string | undefined) {
    this.body = body;
    this.title = title;
    this.#bodyLine = bodyLine;
    this.sections = [{ anchor: '', heading: '', depth: 0, plain: '', line: bodyLine, column: 1 }];
  }

  get section(): OpenSection {
    return this.sections.at(-1) as OpenSection;
  }

  /** The place in the file of an offset in the body. */
  at(offset: number): Position {
    this.#lineStarts ??= lineStartsOf(this.body);
    let [low, high] = [0, this.#lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.#lineStarts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: this.#bodyLine + low, column: offset - (this.#lineStarts[low] as number) + 1 };
  }

  addWords(text: string): void {
    this.section.plain += text;
  }

  addLink(kind: SourceLink['kind'], url: string, label: string, range: SourceLink['range']): number {
    return this.links.push({ kind, url: detached(url.trim()), label: oneLine(label), range, ...this.at(range[0]) }) - 1;
  }

  addAnchor(anchor: string): void {
    this.anchors.push([anchor, this.section.anchor]);
  }

  /** Starts a section, unless the heading is the page's title. Says whether it did. */
  addHeading(heading: string, depth: number, customAnchor: string | undefined, offset: number): boolean {
    const slug = this.#slugger.slug(customAnchor ?? heading.normalize('NFC'), customAnchor !== undefined);
    const anchor = slug || this.#slugger.slug('section');
    if (depth === 1 && heading !== '') this.title ??= heading;
    const isFirst = this.sections.length === 1 && !this.titleHeading;
    if (isFirst && depth === 1 && isSameTitle(heading, this.title ?? '')) {
      this.titleHeading = { anchor, ...this.at(offset) };
      return false;
    }
    this.sections.push({ anchor, heading, depth, plain: '', ...this.at(offset) });
    return true;
  }
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return starts;
}

/** Case and punctuation aside, but `C++` is not `C`. */
function isSameTitle(a: string, b: string): boolean {
  return lettersOf(a) === lettersOf(b) && a.replace(/[^+#]/g, '') === b.replace(/[^+#]/g, '');
}

/** A copy. The parser's strings are slices of one buffer for each page, and a slice that is kept keeps it all. */
function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** Text that cannot break out of its row: no line ends, no control characters. */
export function oneLine(text: string): string {
  if (!/[^ -~]| {2}/.test(text)) return detached(text.trim());
  return detached(
    text
      .normalize('NFC')
      .replace(/\s{2,}|[^\S ]/g, ' ')
      .replace(/ ?\p{Cc}[ \p{Cc}]*/gu, ' ')
      .trim(),
  );
}

/** The form in which titles and anchors are compared when their punctuation may differ. */
export function lettersOf(text: string): string {
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '');
}
