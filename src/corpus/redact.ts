import { wordKey } from '../model/cells.ts';
import type { MapNode, Target } from '../model/corpus.ts';
import { nameOf, tidyId } from '../model/id.ts';
import { lettersOf, oneLine } from '../text/one-line.ts';
import type { Entry } from './entries.ts';

/* Takes the names of hidden pages out of what is visible, so that they are in nothing that is made of it. */

export const STAND_IN = '(a page that is not available here)';

export type FindTarget = (url: string, label: string) => Target;

/** A link in each form that it takes where it is not read as one: in front matter, a title, an attribute or code. */
const WRITTEN_LINKS = [
  /!?\[(?<label>(?:[^[\]]|\[[^[\]]{0,999}\]){0,999})\]\(\s*(?<url><[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))+)(?:\s+\\?["'][^()]*)?\s*\)/g,
  /<a\s[^<>]*?href=\{?\\?["']*(?<url>[^"'<>\\]+)[^<>]{0,999}>(?:(?<label>.{0,999}?)<\/a\s*>)?/gis,
  /\[\[(?<url>[^[\]|\n]+)(?:\|[^[\]\n]*)?\]\]/g,
  // Not in a definition, which shows nowhere.
  /(?=<?https?:)(?<!\]:\s{0,9}<?)(?<url><https?:\/\/[^\s<>]+>|https?:\/\/[^\s<>"'`()[\]{},\\]*[^\s<>"'`()[\]{},\\.;:!?])/gi,
];
/** A picture may say what no text can be checked for. */
const PICTURE = /!\[|<(img|image|picture)\b/i;

/** Any text, without the links to hidden pages that are written in it. */
export function redactText(text: string, findTarget: FindTarget): string {
  const redact = (source: string, ...rest: unknown[]): string => {
    const { url, label } = rest.at(-1) as { url: string; label?: string };
    const target = findTarget(url.replace(/^<|>$/g, ''), source.replace(url, ''));
    const words = label ? redactText(label, findTarget) : '';
    if (target.kind !== 'withheld') return label ? source.replace(label, () => words) : source;
    return target.secret || words === '' || PICTURE.test(source) ? STAND_IN : words;
  };
  return WRITTEN_LINKS.reduce((rest, form) => rest.replace(form, redact), text);
}

/** Whether a link's text gives away a title, heading or name of a hidden page, or of a hidden area above it. */
export function revealsPage(label: string, entry: Entry, published: Set<Entry>): boolean {
  const { id, file, parent } = entry;
  const { aliases = [], redirect_from: redirects = [] } = file?.meta ?? {};
  // An area that stands bare has lost its page, but not its id.
  const paths = [...(published.has(entry) ? [] : [id]), ...aliases, ...redirects, ...(file?.addresses ?? [])];
  const known = published.has(entry) ? lettersOf(nameOf(id)) : '';
  const said = lettersOf(label);
  const names = [
    file?.title,
    ...(file?.sections.map(({ heading }) => heading) ?? []),
    ...paths.map((path) => nameOf(tidyId(path))),
  ];
  return (
    names.map((name) => lettersOf(name ?? '')).some((name) => name !== '' && name !== known && said.includes(name)) ||
    (parent !== undefined && !published.has(parent) && revealsPage(label, parent, published))
  );
}

/** A family name that only hidden pages state is theirs. Its table then goes by the title of its first document. */
export function redactFamilies(nodes: Map<string, MapNode>): void {
  const stated = new Set(
    [...nodes.values()]
      .flatMap(({ file }) => (file ? [file.meta, ...(file.meta.gaps ?? [])] : []))
      .map(({ family = '' }) => wordKey(oneLine(family))),
  ).add('');
  for (const family of [...nodes.values()].flatMap(({ families }) => families)) {
    if (stated.has(wordKey(family.name))) continue;
    const members = family.members.map(({ id }) => nodes.get(id) as MapNode);
    family.name = members[0]?.title ?? '';
    for (const member of members) member.case &&= { ...member.case, family: family.name };
  }
}
