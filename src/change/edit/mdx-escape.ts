import type { ParsedFile } from '../../model/parsed-file.ts';
import { fenced } from '../diff/styles.ts';
import { flatten, parseFragment, parseSource, sourceRange } from './source-tree.ts';
import { applySplices, type Splice } from './splice.ts';

/** Markdown, spelt so that an MDX file shows it as Markdown would and finds no code in it. */
export function escapeForMdx(markdown: string): string {
  const tree = parseFragment(markdown);
  let done = 0;
  const splices = flatten(tree).flatMap((node): Splice | [] => {
    const [start, end] = sourceRange(node);
    const source = markdown.slice(start, end);
    if (start < done) return [];
    if (node.type === 'link' && source.startsWith('<')) {
      done = end;
      return { start, end, text: `[${escaped(source.slice(1, -1))}](<${node.url}>)` };
    }
    if (node.type === 'code' && !/^(```|~~~)/.test(source)) {
      // MDX has no indented code.
      return { start, end, text: tree.children.includes(node) ? fenced(node.value, '') : escaped(source) };
    }
    if (!node.position || !['html', 'text', 'image'].includes(node.type)) return [];
    const text = escaped(node.type === 'html' ? source.replace(/<!--.*?-->/gs, '') : source);
    const opensLine = start === 0 || markdown[start - 1] === '\n';
    const statement = opensLine ? /(?<=^|\n)[ie](?=mport|xport)/g : /(?<=\n)[ie](?=mport|xport)/g;
    return { start, end, text: text.replace(statement, (letter) => `&#${letter.charCodeAt(0)};`) };
  });
  return applySplices(markdown, splices);
}

function escaped(source: string): string {
  return source.replace(/\\.|[<{]/gs, (found) => (found.length > 1 ? found : `\\${found}`));
}

/** Every piece of code in an MDX file: as it is written, and as the build reads it. */
export function listMdxCode(file: ParsedFile, text: string): string[] {
  const pieces = flatten(parseSource(file, text)).filter(({ type }) => type.startsWith('mdx'));
  return [...pieces.map((node) => text.slice(...sourceRange(node)).trim()), ...file.code.map(({ value }) => value)];
}
