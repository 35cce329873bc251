import { escapeHtml } from '../../text/escape-html.ts';

/* A title, a line or a note is text, in which authors mark code with backticks all the same. */

const CODE = /(`+)(.+?)\1/g;

export function inlineHtml(text: string): string {
  return escapeHtml(text).replace(CODE, '<code>$2</code>');
}

export function inlineText(text: string): string {
  return text.replace(CODE, '$2');
}
