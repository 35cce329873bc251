import { stringify } from 'yaml';
import type { Day } from '../../src/model/day.ts';

/** Paths and their text. */
export type Files = Map<string, string>;

/** A question as a line of the questions file holds it, before it is given its id. */
export interface Draft {
  question: string;
  gold: string[];
  needs?: 'all';
  as_of?: Day;
}

export function page(meta: Record<string, unknown>, ...paragraphs: string[]): string {
  return `---\n${stringify(meta, { lineWidth: 0 })}---\n\n${paragraphs.join('\n\n')}\n`;
}

export function slug(text: string): string {
  return text.toLowerCase().replaceAll(' ', '-');
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Puts facts in place of `{}` or `{0}`, and mends the article before each. */
export function fill(template: string, ...facts: string[]): string {
  return template.replace(/(\b[Aa] )?\{(\d?)\}/g, (_, article: string | undefined, index: string) => {
    const fact = facts[Number(index)] ?? '';
    return (article && /^([aeio]|un[^i])/i.test(fact) ? `${article.trim()}n ` : (article ?? '')) + fact;
  });
}
