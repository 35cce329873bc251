import { primaryLanguage } from './wording.ts';

export type Direction = 'ltr' | 'rtl';

const RIGHT_TO_LEFT = new Set(['ar', 'ckb', 'dv', 'fa', 'he', 'ps', 'sd', 'ug', 'ur', 'yi']);
const RIGHT_TO_LEFT_LETTER = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Thaana}\p{sc=Syriac}]/gu;

export function directionOfLanguage(lang: string): Direction {
  return RIGHT_TO_LEFT.has(primaryLanguage(lang)) ? 'rtl' : 'ltr';
}

/** By its letters, not its first word: Arabic prose often opens with a product's Latin name. */
export function directionOfText(text: string): Direction | undefined {
  const sample = text.slice(0, 400);
  const letters = sample.match(/\p{L}/gu)?.length ?? 0;
  if (letters === 0) return undefined;
  return (sample.match(RIGHT_TO_LEFT_LETTER)?.length ?? 0) > letters / 3 ? 'rtl' : 'ltr';
}
