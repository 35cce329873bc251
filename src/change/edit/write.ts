import type { Heading, Root, RootContent } from 'mdast';
import { lettersOf } from '../../markdown/gatherer.ts';
import { parseBody } from '../../markdown/parse.ts';
import { withAnchor } from '../../model/id.ts';
import type { ParsedFile, ParsedSection } from '../../model/parsed-file.ts';
import { Refusal } from '../set/refusal.ts';
import { chooseSection } from '../set/section.ts';
import { codeIn, inertInMdx } from './inert.ts';
import { linkPlacesOf, relativePath, spellPath } from './link-places.ts';
import { carryReviews } from './reviews.ts';
import { applySplices } from './splice.ts';
import type { Workspace } from './workspace.ts';

/** Replaces a page's body, or one section with all that lies under it. The text is Markdown, whatever the file is. */
export function writeBody(workspace: Workspace, path: string, given: string, sectionName?: string): void {
  // Its links are written for the folder as it now stands.
  if (/[\]<]/.test(given)) workspace.settle();
  const file = workspace.fileOf(path);
  const text = workspace.textOf(path);
  const cut = text.length - file.body.length;
  const [head, old] = [text.slice(0, cut), text.slice(cut)];
  const section = sectionName === undefined ? undefined : chooseSection(file, sectionName, path);
  const markdown = withoutHeading(
    given
      .replace(/\r\n?/g, '\n')
      .replaceAll('\0', '')
      .replace(/^\s*\n/, '')
      .trimEnd(),
    section,
  );
  const tree = readable(() => parseBody(file.body, file.format), `${path} cannot be read`);
  const retitles = /^# /.test(markdown);
  const [start, end] = spanOf(file, tree, section, retitles);
  const fresh = file.format === 'mdx' ? readable(() => inertInMdx(markdown), 'The text cannot be read') : markdown;
  const outside = old.slice(0, start) + old.slice(end);
  const carried = tree.children
    .filter(
      (node) => startOf(node) >= start && startOf(node) < end && isStillNeeded(node, outside, fresh, Boolean(section)),
    )
    .map((node) => old.slice(startOf(node), node.position?.end.offset));
  const middle = [fresh, ...carried].filter(Boolean).join('\n\n');
  const before = start > 0 ? `${old.slice(0, start)}\n\n` : head && '\n';
  const body = middle
    ? `${before}${middle}\n${end < old.length ? '\n' : ''}${old.slice(end)}`
    : before.replace(/\n$/, end < old.length ? '\n' : '') + old.slice(end);
  // With no front matter before it, a text that opens with a rule would be taken for one.
  const front = head.replace(/[^\n]$/, '$&\n') || (/^\s*(---|\+\+\+)/.test(body) ? '---\n---\n' : '');
  workspace.write(path, front + body);

  const written = workspace.fileOf(path);
  const later = (parsed: ParsedFile, from: number): number =>
    parsed.sections.filter(({ line, depth }) => depth > 0 && line >= from).length;
  const tail = old.slice(end).split('\n').length;
  const following = end < old.length ? later(file, text.split('\n').length - tail + 1) : 0;
  if (end < old.length && following !== later(written, (front + body).split('\n').length - tail + 1)) {
    throw new Refusal('The text would swallow the sections after it.', 'Close its code fence, comment or container.');
  }
  if (file.format === 'mdx') {
    const known = new Set(codeIn(old));
    if (readable(() => codeIn(body), 'The text cannot go in an MDX file').some((code) => !known.has(code))) {
      throw new Refusal(`Part of the text would be MDX code in ${path}.`, 'Put what looks like code in a code fence.');
    }
  }
  carryReviews(workspace, file, section ? file.sections.indexOf(section) + 1 : 1, following);
  if (fresh.includes('id:')) spellIdLinks(workspace, path);
}

function readable<T>(read: () => T, what: string): T {
  try {
    return read();
  } catch (error) {
    throw new Refusal(
      `${what}: ${(error as Error).message}`,
      'Simplify it, or put what looks like code in a code fence.',
    );
  }
}

function startOf(node: RootContent): number {
  return node.position?.start.offset ?? 0;
}

/** A section's new text often repeats its heading. */
function withoutHeading(markdown: string, section: ParsedSection | undefined): string {
  const [found, heading = ''] = /^#{1,6} +(.*)(?:\n+|$)/.exec(markdown) ?? [];
  return found && section && lettersOf(heading) === lettersOf(section.heading)
    ? markdown.slice(found.length)
    : markdown;
}

/** The offsets in the body of what is replaced. A heading stays, and so does a title that the new text does not give. */
function spanOf(file: ParsedFile, tree: Root, section: ParsedSection | undefined, retitles: boolean): [number, number] {
  const headings = tree.children.filter((node) => node.type === 'heading');
  const at = (line: number | undefined): Heading | undefined =>
    headings.find(({ position }) => (position?.start.line ?? 0) + file.bodyLine - 1 === line);
  const own = section?.depth ? at(section.line) : retitles ? undefined : at(file.titleHeading?.line);
  if (section?.depth && !own) {
    throw new Refusal(
      `"${section.heading}" stands inside a list, a quotation or a component.`,
      'Write the section that holds it, or the whole body.',
    );
  }
  const start = own ? (own.position?.end.offset ?? 0) : 0;
  const title = at(file.titleHeading?.line);
  const next =
    section && headings.find((node) => node !== title && startOf(node) >= start && node.depth <= (section.depth || 6));
  return [file.body.slice(0, start).trimEnd().length, next ? startOf(next) : file.body.length];
}

/** Imports and link definitions serve the whole page, wherever they stand. */
function isStillNeeded(node: RootContent, outside: string, fresh: string, partial: boolean): boolean {
  if (node.type === 'mdxjsEsm') return partial;
  if (node.type !== 'definition' && node.type !== 'footnoteDefinition') return false;
  const label = `[${node.type === 'definition' ? '' : '^'}${node.label}]`.toLowerCase();
  return (outside + fresh).toLowerCase().includes(label) && !fresh.toLowerCase().includes(`${label}:`);
}

/** An agent writes links as it reads them, `id:area/page`. In the file they become paths, which any viewer can follow. */
function spellIdLinks(workspace: Workspace, path: string): void {
  const { corpus } = workspace;
  const text = workspace.textOf(path);
  const from = [...corpus.nodes.values()].find(({ file }) => file?.path === path);
  const splices = linkPlacesOf(workspace.fileOf(path), text).flatMap((place) => {
    const target = from && place.url.startsWith('id:') ? corpus.targetOf(from, place.url) : undefined;
    if (target?.kind !== 'node') return [];
    const to = relativePath(path, corpus.nodes.get(target.id)?.file?.path ?? target.id);
    return { ...place, text: withAnchor(spellPath(to), target.anchor ?? target.lostAnchor) };
  });
  workspace.write(path, applySplices(text, splices));
}
