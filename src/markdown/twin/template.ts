import type { Target } from '../../model/corpus.ts';
import { withAnchor } from '../../model/id.ts';
import type { SourceLink } from '../../model/parsed-file.ts';
import { assetPath, encodePath } from '../../model/paths.ts';
import { escapeText } from './escape.ts';

/*
 * One file cannot know where its links lead, so its text is kept with marks in their place.
 * Marks are made of NUL, which no source holds.
 */

export const LINK_END = '\0]\0';

export function linkStart(index: number): string {
  return `\0[${index}\0`;
}

export function imageMark(index: number): string {
  return `\0!${index}\0`;
}

/** Writes each link with the address that `addressOf` gives it. One with no address leaves only its text. */
export function fillTemplate(
  template: string,
  links: SourceLink[],
  addressOf: (index: number) => string | undefined,
): string {
  if (!template.includes('\0')) return template;
  const destination = (address: string): string => {
    const safe = address.replace(/[<>|\\\n]/g, encodeURIComponent);
    return /[\s()]/.test(safe) ? `<${safe}>` : safe;
  };
  let open: string | undefined;
  return template.replace(/\0([[!\]])(\d*)\0/g, (_, mark: string, digits: string) => {
    if (mark === ']') {
      const end = open === undefined ? '' : `](${destination(open)})`;
      open = undefined;
      return end;
    }
    const address = addressOf(Number(digits));
    if (mark === '[') {
      open = address;
      return address === undefined ? '' : '[';
    }
    const label = escapeText(links[Number(digits)]?.label ?? '').replaceAll('|', '\\|');
    return address === undefined
      ? `(image not available${label && `: ${label}`})`
      : `![${label}](${destination(address)})`;
  });
}

/** A target as an agent is given it: `id:` before an id, a path from the site's root for a file. */
export function addressForAgents(target: Target | undefined): string | undefined {
  if (target?.kind === 'node') return `id:${withAnchor(target.id, target.anchor)}`;
  if (target?.kind === 'asset') return encodePath(assetPath(target.path));
  return target?.kind === 'external' ? target.url : undefined;
}
