import type { Root } from 'hast';
import { raw } from 'hast-util-raw';
import { defaultSchema, type Schema, sanitize } from 'hast-util-sanitize';
import { PART } from './parts.ts';

const { attributes, tagNames } = defaultSchema;
const MEDIA = ['src', 'poster', 'loop', 'muted'];

/** GitHub's allow-list, with a few harmless elements more. Addresses are judged later, by the corpus. */
const SCHEMA: Schema = {
  ...defaultSchema,
  tagNames: [
    ...(tagNames ?? []),
    ...'abbr aside audio bdi bdo caption center cite col colgroup dfn figcaption figure'.split(' '),
    ...'iframe mark small time u video wbr'.split(' '),
    PART,
  ],
  attributes: {
    ...attributes,
    // A name on anything but an anchor could shadow a property of `document`.
    '*': [...(attributes?.['*'] ?? []).filter((name) => name !== 'name' && name !== 'tabIndex'), 'dataPart'],
    a: [...(attributes?.a ?? []), 'name'],
    img: ['src', 'srcSet'],
    audio: MEDIA,
    video: MEDIA,
    source: ['src', 'srcSet', 'type'],
    iframe: ['src'],
  },
  clobber: [],
  protocols: { cite: ['http', 'https'] },
  strip: ['script', 'style', 'template', 'noscript'],
};

/** Parses the author's HTML into the tree, as a browser would, and drops all that is not known to be inert. */
export function sanitized(tree: Root): Root {
  return sanitize(raw(tree), SCHEMA) as Root;
}

const SWALLOWING = /<(?=\/?(title|textarea|xmp|noembed|noframes|plaintext|select)[\s/>])/gi;
const NEEDS_CLOSING = /<(?=(script|style|iframe|template|noscript)[\s/>])/gi;

/** Some tags would swallow the rest of the page. They show as text, as on GitHub. */
export function tamedHtml(html: string, isClosed: (tag: string) => boolean): string {
  return html
    .replace(/<iframe\b([^<>]*)\/>/gi, '<iframe$1></iframe>')
    .replace(SWALLOWING, '&lt;')
    .replace(NEEDS_CLOSING, (bracket, tag: string) => (isClosed(tag.toLowerCase()) ? bracket : '&lt;'));
}
