import type { Nodes } from 'mdast';
import { parseBody } from '../../markdown/parse.ts';
import { applySplices, type Splice } from './splice.ts';

/** Markdown, spelt so that an MDX file shows it as Markdown would and finds no code in it. */
export function inertInMdx(markdown: string): string {
  const splices: Splice[] = [];
  const visit = (node: Nodes): void => {
    const [start, end] = [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
    const source = markdown.slice(start, end);
    if (node.type === 'link' && source.startsWith('<')) {
      splices.push({ start, end, text: `[${escaped(source.slice(1, -1))}](<${node.url}>)` });
    } else if (node.type === 'code' && !/^(```|~~~)/.test(source)) {
      // MDX has no indented code.
      const lineStart = markdown.lastIndexOf('\n', start) + 1;
      const fence = '`'.repeat(Math.max(2, ...(node.value.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
      const atMargin = /^( {4}|\t)?$/.test(markdown.slice(lineStart, start)) && tree.children.includes(node);
      splices.push(
        atMargin
          ? { start: lineStart, end, text: `${fence}\n${node.value}\n${fence}` }
          : { start, end, text: escaped(source) },
      );
    } else if (node.type === 'html' || node.type === 'text' || node.type === 'image') {
      const text = escaped(node.type === 'html' ? source.replace(/<!--.*?-->/gs, '') : source);
      const opensLine = start === 0 || markdown[start - 1] === '\n';
      const statement = opensLine ? /(?<=^|\n)[ie](?=mport|xport)/g : /(?<=\n)[ie](?=mport|xport)/g;
      splices.push({ start, end, text: text.replace(statement, (letter) => `&#${letter.charCodeAt(0)};`) });
    } else if ('children' in node) node.children.forEach(visit);
  };
  const tree = parseBody(markdown, 'md');
  visit(tree);
  return applySplices(markdown, splices);
}

function escaped(source: string): string {
  return source.replace(/\\.|[<{]/gs, (found) => (found.length > 1 ? found : `\\${found}`));
}

/** The source of every piece of code in an MDX body. */
export function codeIn(body: string): string[] {
  const collect = (node: Nodes): string[] => {
    if (node.type.startsWith('mdx')) return [body.slice(node.position?.start.offset, node.position?.end.offset).trim()];
    return 'children' in node ? node.children.flatMap(collect) : [];
  };
  return collect(parseBody(body, 'mdx'));
}
