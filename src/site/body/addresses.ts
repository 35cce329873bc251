import type { ElementContent, Properties } from 'hast';
import type { Image, Link } from 'mdast';
import type { Embed } from '../../model/tree.ts';
import { element } from './element.ts';

/* What points at an address. Where that leads nowhere it becomes plain text, so that no link is broken. */

/** The site's address for one that an author wrote. Nothing for a target that the site does not hold. */
export type Resolve = (url: string) => string | undefined;

export function drawLink({ url, title, data }: Link, children: ElementContent[], resolve: Resolve): ElementContent {
  const [href, given] = [resolve(url), data?.hProperties];
  if (href === undefined) return element('span', { id: given?.id, className: ['unlinked'] }, children);
  return element('a', { href, title: title ?? undefined, ...given }, children);
}

export function drawImage({ url, alt, title, data }: Image, resolve: Resolve): ElementContent[] {
  const src = url ? resolve(url) : undefined;
  if (!src) return alt ? [element('span', { id: data?.hProperties?.id, className: ['lost'] }, [alt])] : [];
  const given = withAddresses(data?.hProperties, resolve);
  // GitHub's and Material's way to give each theme its own picture.
  given.dataOnly = /#(?:only-|gh-(?=\w+-mode-only))(light|dark)/.exec(url)?.[1];
  return [
    element('img', { src, ...given, alt: alt ?? '', title: title ?? given.title, loading: 'lazy', decoding: 'async' }),
  ];
}

export function drawEmbed({ name, url, title, data }: Embed, resolve: Resolve): ElementContent[] {
  const href = resolve(url);
  if (!href) return [];
  if (name === 'video' || name === 'audio')
    return [element(name, { src: href, ...withAddresses(data?.hProperties, resolve), controls: true })];
  // A frame would load another host's page and scripts into ours.
  return [element('a', { href, id: data?.hProperties?.id, className: ['frame'] }, [title || href])];
}

/** Attributes, with those that hold addresses pointing at the site. */
export function withAddresses({ poster, srcset, ...rest }: Properties = {}, resolve: Resolve): Properties {
  const candidates = String(srcset ?? '')
    .split(',')
    .flatMap((candidate) => {
      const [url, ...size] = candidate.trim().split(/\s+/);
      const href = url && resolve(url);
      return href ? [href, ...size].join(' ') : [];
    });
  return { ...rest, poster: poster ? resolve(String(poster)) : undefined, srcSet: candidates.join(', ') || undefined };
}
