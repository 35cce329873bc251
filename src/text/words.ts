import { createTokenizer, isUnspaced } from './tokenizer.ts';

/** A word and its place. A compound such as `part-time` shares its place with its first part. */
export interface Token {
  word: string;
  place: number;
  /** Another reading of the text at this place, which takes no place of its own. */
  extra?: true;
}

const findWords = createTokenizer();
const SEAM = /[-_‐‑]|(?<!\d)\.|\.(?!\d)|(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/u;
/** Most words, which need no splitting. */
const PLAIN_WORD = /^[A-ZÀ-Ö]?[a-zß-ö]{1,40}$/;
const LONGEST_WORD = 48;

/** Lower case, without the accents that people leave out when they type. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/(?<=[a-zα-ω])[\u0300-\u036f]+|[\u064b-\u0652\u0640]/g, '')
    .normalize('NFC')
    .replaceAll('ß', 'ss')
    .replaceAll('’', "'");
}

/** Every word of the text, folded. `W-2` gives `w` and `2`, and the extra `w2`; `v2.0` and `C++` stay whole. */
export function placeWords(text: string): Token[] {
  if (PLAIN_WORD.test(text)) return [{ word: fold(text), place: 0 }];
  const tokens: Token[] = [];
  let place = 0;
  for (const { text: run } of findWords(text.normalize('NFKC'))) {
    const { parts, extras } = isUnspaced(run) ? pairCharacters(run) : splitJoinedWord(run);
    for (const [offset, word] of parts.entries()) {
      tokens.push({ word, place });
      const extra = extras[offset];
      if (extra) tokens.push({ word: extra, place, extra: true });
      place++;
    }
    for (const word of extras.slice(parts.length)) if (word) tokens.push({ word, place: place - 1, extra: true });
  }
  return tokens;
}

/** The words of a text in order, folded. A code such as `W-2` is one word, `w2`. */
export function splitWords(text: string): string[] {
  if (PLAIN_WORD.test(text)) return [fold(text)];
  return findWords(text.normalize('NFKC')).flatMap(({ text: run }) => {
    const unspaced = isUnspaced(run);
    const { parts, extras } = unspaced ? pairCharacters(run) : splitJoinedWord(run);
    const [whole] = extras;
    return !unspaced && whole && /\d/.test(whole) && /^\D/.test(whole) ? whole : parts;
  });
}

interface Reading {
  parts: string[];
  /** By the offset of the part at which each starts. */
  extras: string[];
}

function splitJoinedWord(run: string): Reading {
  if (PLAIN_WORD.test(run)) return { parts: [fold(run)], extras: [] };
  const parts = run
    .split(SEAM)
    .flatMap(
      (part) =>
        fold(part)
          .replace(/^(?:[cdjlmnst]|qu)'(?=..)/, '')
          .replace(/'s$|[(),]/g, '') || [],
    )
    .map((part) => part.replace(/^0+(?=\d+$)/, '').slice(0, LONGEST_WORD));
  const whole = parts.join('');
  if (parts.length > 1 && parts.every((part) => /^\D$/.test(part))) return { parts: [whole], extras: [] };
  return { parts, extras: parts.length > 1 && whole.length <= LONGEST_WORD ? [whole] : [] };
}

/**
 * Overlapping pairs of characters. Unlike `Intl.Segmenter`, whose dictionary differs between runtimes, they are
 * the same for builder and reader. A Han character, or a Korean word's first syllable, may be a word alone.
 */
function pairCharacters(run: string): Reading {
  const characters = [...run];
  if (characters.length === 1) return { parts: characters, extras: [] };
  const standsAlone = (character: string, index: number): boolean =>
    /\p{sc=Han}/u.test(character) || (index === 0 && /\p{sc=Hangul}/u.test(character));
  return {
    parts: characters.slice(1).map((character, index) => characters[index] + character),
    extras: characters.map((character, index) => (standsAlone(character, index) ? character : '')),
  };
}
