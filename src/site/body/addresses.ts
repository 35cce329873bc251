import type { Element, ElementContent } from 'hast';
import type { Target } from '../../model/corpus.ts';
import type { Wording } from '../labels/wording.ts';
import { element, textOf } from './element.ts';

export interface AddressContext {
  targetOf(url: string, label?: string): Target;
  /** Nothing for a target that the site does not hold. */
  hrefOf(target: Target): string | undefined;
  wording: Wording;
}

/** Points an element's addresses at the site. What leads nowhere becomes plain text, so that no link is broken. */
export function withAddresses(node: Element, context: AddressContext): ElementContent[] {
  const { properties } = node;
  const resolve = (url: unknown, label?: string): string | undefined =>
    typeof url === 'string' && url !== '' ? context.hrefOf(context.targetOf(url, label)) : undefined;

  switch (node.tagName) {
    case 'a':
      return link(node, context);
    case 'iframe': {
      // A frame would load another host's page and scripts into ours.
      const href = resolve(properties.src);
      return href ? [element('a', { href, className: ['frame'] }, [String(properties.title || href)])] : [];
    }
    case 'img':
    case 'source':
    case 'audio':
    case 'video': {
      const alt = String(properties.alt ?? '');
      properties.src = resolve(properties.src, alt);
      properties.poster = resolve(properties.poster);
      properties.srcSet = sourceSet(properties.srcSet, resolve);
      if (node.tagName === 'audio' || node.tagName === 'video') properties.controls = true;
      if (node.tagName !== 'img') return [node];
      Object.assign(properties, { alt, loading: 'lazy', decoding: 'async' });
      if (properties.src || properties.srcSet) return [node];
      return alt ? [element('span', { className: ['lost'] }, [alt])] : [];
    }
    default:
      return [node];
  }
}

function link(node: Element, { targetOf, hrefOf, wording }: AddressContext): ElementContent[] {
  const { href, id, name, dataFootnoteRef, dataFootnoteBackref } = node.properties;
  if (typeof href !== 'string') return [node];
  if ((dataFootnoteRef ?? dataFootnoteBackref) !== undefined && href.startsWith('#')) return [node];
  const target = targetOf(href, textOf(node).trim());
  const address = hrefOf(target);
  if (address !== undefined) {
    node.properties.href = address;
    return [node];
  }
  const children = target.kind === 'withheld' && target.secret ? [wording.say('notPublished')] : node.children;
  return [element('span', { id: id ?? name, className: ['unlinked'] }, children)];
}

function sourceSet(value: unknown, resolve: (url: unknown) => string | undefined): string | undefined {
  if (!value) return undefined;
  const candidates = String(value)
    .split(',')
    .flatMap((candidate) => {
      const [url, ...size] = candidate.trim().split(/\s+/);
      const href = resolve(url);
      return href ? [href, ...size].join(' ') : [];
    });
  return candidates.join(', ') || undefined;
}
