import { splitWords } from './words.ts';

/** The form in which names and keywords are looked up. */
export function phraseKey(text: string): string {
  return splitWords(text).join(' ');
}

/** Letters with digits, as in `w2` or `v2.0`, but not an ordinal, a time or an amount. */
export function isCode(word: string): boolean {
  return /\d/.test(word) && /\p{L}/u.test(word) && !/^[\d.]+\p{L}{1,2}$/u.test(word);
}

/** Whether a word is worth correcting, or worth being corrected to. */
export function isSpellable(word: string): boolean {
  return /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]{4,30}$/u.test(word);
}
