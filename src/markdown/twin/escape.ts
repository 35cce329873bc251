/* The escapes that keep text from reading as Markdown. An agent reads them too, so they are as few as will do. */

/** Characters that may be markup, depending on what stands around them. */
export const NEEDS_SPELLING = /[\\`*_~[\]<&]/;

const MARKUP =
  /\\(?![\p{L}\p{N} ])|[`[\]]|(?<!\s)[*~]|[*~](?!\s)|(?<![\p{L}\p{N}]_*)_|_(?!_*[\p{L}\p{N}])|<(?=[a-z/!?])|&(?=#?\w+;)/giu;

export function escapeText(text: string): string {
  return NEEDS_SPELLING.test(text) ? text.replace(MARKUP, '\\$&') : text;
}

const LINE_START =
  /^(?:(?=#{1,6}(?:\s|$)|>|[-+*](?:\s|$)|[=-]+ *$|([-*_])(?: *\1){2,} *$|~~~|[:|]?-+:? *\|)|(\d{1,9})(?=[.)](?:\s|$)))/gm;

/** Keeps the lines of a paragraph from opening a block. Only a list that starts at 1 can interrupt one. */
export function escapeLineStarts(text: string): string {
  if (!/^[\d#>*_+=~:|-]/.test(text) && !text.includes('\n')) return text;
  return text
    .replace(/\n[ \t\n]+/g, '\n')
    .replace(LINE_START, (found, _, number: string | undefined, offset: number) =>
      number && offset > 0 && number !== '1' ? found : `${found}\\`,
    );
}

/** A run of a character that is longer than any in the text. */
export function fenceAround(text: string, character: string, least: number): string {
  let fence = character.repeat(least);
  for (const [run] of text.includes(fence) ? text.matchAll(new RegExp(`${character}+`, 'g')) : []) {
    if (run.length >= fence.length) fence = run + character;
  }
  return fence;
}
