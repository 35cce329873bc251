import { posix } from 'node:path';
import type { Nodes } from 'mdast';
import { parseBody } from '../../markdown/parse.ts';
import type { ParsedFile } from '../../model/parsed-file.ts';
import { encodePath } from '../../model/paths.ts';

/** An address in a file's text: `url` as it is understood, between the offsets where it is spelt. */
export interface LinkPlace {
  kind: 'link' | 'import';
  url: string;
  start: number;
  end: number;
}

const DESTINATION = String.raw`(?:<([^>\n]*)>|(\S+?))(?:\s+(?:"[^]*"|'[^]*'|\([^]*\)))?\s*`;
const INLINE = new RegExp(String.raw`^\]\(\s*${DESTINATION}\)$`, 'd');
const DEFINITION = new RegExp(String.raw`^\[(?:\\.|[^\]])*\]:[\s>]*${DESTINATION}$`, 'd');
const ATTRIBUTE = /\b(?:href|src|data)\s*=\s*\{?\s*(?:["'`]([^"'`]*)["'`]|([^\s>]+))/di;
const SPECIFIER = /\b(?:from|import)\s*["'](\.{1,2}\/[^"']*)["']/dg;

/** Finds where each address is written, by the same parse that the map is made of. Code and comments hold none. */
export function linkPlacesOf(file: ParsedFile, text: string): LinkPlace[] {
  const bodyStart = text.length - file.body.length;
  const places = new Map<number, LinkPlace>();
  const add = (kind: LinkPlace['kind'], url: string, at: number, match: RegExpExecArray | null | undefined): void => {
    const [start, end] = match?.indices?.slice(1).find(Boolean) ?? [];
    if (start === undefined || end === undefined) return;
    places.set(at + start, { kind, url, start: bodyStart + at + start, end: bodyStart + at + end });
  };
  for (const {
    url,
    range: [start, end],
  } of file.links) {
    const source = file.body.slice(start, end);
    if (source.startsWith('<')) add('link', url, start, ATTRIBUTE.exec(source));
    else {
      const closings = [...source.matchAll(/\]\(/g)].map(({ index }) => index);
      const at = closings.findLast((index) => INLINE.test(source.slice(index)));
      if (at !== undefined) add('link', url, start + at, INLINE.exec(source.slice(at)));
    }
  }
  const visit = (node: Nodes): void => {
    const start = node.position?.start.offset ?? 0;
    const source = (): string => file.body.slice(start, node.position?.end.offset);
    if (node.type === 'definition') add('link', node.url, start, DEFINITION.exec(source()));
    else if (node.type === 'mdxjsEsm')
      for (const match of source().matchAll(SPECIFIER)) add('import', match[1] ?? '', start, match);
    else if ('children' in node && node.type !== 'paragraph') node.children.forEach(visit);
  };
  const readable = !file.problems.some(({ rule }) => rule === 'mdx' || rule === 'limit');
  if (readable && (file.body.includes(']:') || file.code.length > 0)) visit(parseBody(file.body, file.format));
  return [...places.values()];
}

/** The path from one file to another, or to a folder, both given from the content root. */
export function relativePath(from: string, to: string): string {
  // A deep stand-in for the root keeps paths that climb out of it apart.
  const root = '/r'.repeat(64);
  return posix.relative(posix.join(root, posix.dirname(from)), posix.join(root, to)) || '.';
}

/** A path as a link spells it: only what would end the link, or change its meaning, is escaped. */
export function spellPath(path: string): string {
  return path.replace(/[\s%#?()<>[\]"'&:\\{}|]/g, (character) => (character === "'" ? '%27' : encodePath(character)));
}
