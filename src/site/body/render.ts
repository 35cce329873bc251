import { toHtml } from 'hast-util-to-html';
import { pageTree } from '../../markdown/file.ts';
import type { Corpus, MapNode, Target } from '../../model/corpus.ts';
import type { ParsedFile } from '../../model/parsed-file.ts';
import type { Wording } from '../labels/wording.ts';
import { CODE_MARK, drawTree } from './draw.ts';
import type { Library } from './libraries.ts';
import { type MdxCode, mdxCodeOf } from './mdx-code.ts';

/** A page whose MDX has code to run. Only the code goes to the bundler: the text stays HTML, passed to it as `chunks`. */
export interface Program {
  /** MDX, without front matter. */
  source: string;
  chunks: string[];
  absentComponents: string[];
}

export interface Body {
  /** For a page with a program: without what its code writes. */
  html: string;
  program?: Program;
  /** The images and attachments that it uses, as paths in the content folder. */
  assets: string[];
  libraries: Library[];
  /** Each address that its author wrote, with the site's for it. */
  hrefs: [url: string, href: string | undefined][];
}

export interface BodyContext {
  corpus: Corpus;
  wording: Wording;
  hrefOf(target: Target): string | undefined;
}

export function renderBody(node: MapNode, file: ParsedFile, { corpus, wording, hrefOf }: BodyContext): Body {
  const assets: string[] = [];
  const hrefs: Body['hrefs'] = [];
  const resolve = (url: string): string | undefined => {
    const target = corpus.targetOf(node, url);
    if (target.kind === 'asset') assets.push(target.path);
    hrefs.push([url, hrefOf(target)]);
    return hrefs.at(-1)?.[1];
  };
  const code = file.code.length > 0 ? mdxCodeOf(corpus, file) : undefined;
  const needed = new Set<Library>();
  const drawn = drawTree(pageTree(file), { node, wording, resolve, code, libraries: needed });
  const [html, libraries] = [toHtml(drawn, { allowDangerousHtml: true }), [...needed]];
  if (!code || !html.includes(CODE_MARK)) return { html, assets, libraries, hrefs };
  const program = createProgram(html.split(CODE_MARK), code);
  return { html: program.chunks.join(''), program, assets, libraries, hrefs };
}

/** `pieces` alternate between HTML and code. */
function createProgram(pieces: string[], { findStatements, absentComponents }: MdxCode): Program {
  const chunks: string[] = [];
  const markup = pieces.map((piece, index) => {
    if (index % 2 === 1 || piece === '') return piece;
    return `<Fragment set:html={props.chunks[${chunks.push(piece) - 1}]} />`;
  });
  // Inside an expression, the markup is plain JSX, to which no Markdown rule applies.
  const jsx = `<>${markup.join('')}</>`;
  return { source: [...findStatements(jsx), `{${jsx}}`].join('\n\n'), chunks, absentComponents };
}
