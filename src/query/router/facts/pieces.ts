import type { Language } from '../words/language.ts';
import { fold } from '../words/split.ts';

/** A word, a number, a sign, or one character of a script without spaces. `G2` is two pieces, and `U.S` one. */
export interface Piece {
  /** Folded. */
  text: string;
  /** The same for singular and plural. */
  key: string;
  start: number;
  end: number;
}

const PIECE =
  /[A-Z](?:\.[A-Z]){1,5}(?!\p{L})|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]|\d+(?:[.,]\d+| \d{3}(?!\d))*|[[\p{L}\p{M}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]]+(?:['’](?:[stmd]|re|ve|ll)(?!\p{L}))?|[\p{Sc}%+#,.;:!?、。]/gv;

export function piecesOf(text: string, language: Language): Piece[] {
  return [...text.matchAll(PIECE)].map(({ 0: raw, index }) => {
    const folded = fold(raw).replace(/'s$|(?<=[a-z])\./g, '');
    return { text: folded, key: keyOf(folded, language), start: index, end: index + raw.length };
  });
}

export function keyOfPhrase(phrase: string, language: Language): string {
  return piecesOf(phrase, language)
    .map(({ key }) => key)
    .join(' ');
}

/** An English stem is too loose for a fact: "engineering" is not "engineer", nor "international" "intern". */
function keyOf(word: string, language: Language): string {
  if (language.code !== 'en') return language.stem(word);
  if (word.length < 4) return word;
  return word.replace(/(?<=[^aeiou])ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|(?<![su])s$/, '');
}

/** Whether the pieces before `at` end in one of these phrases. */
export function follows(pieces: Piece[], at: number, endings: readonly string[]): boolean {
  const before = pieces
    .slice(Math.max(0, at - 4), at)
    .map(({ text }) => ` ${text}`)
    .join('');
  return endings.some((ending) => before.endsWith(` ${ending}`));
}
