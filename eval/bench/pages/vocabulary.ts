import { type Random, seeded } from '../../random.ts';

const SIZE = 50_000;
const FUNCTION_WORDS =
  `the of and to a in is for that with on as it be by are or this from at an you not can if your will
  when which have each must all may has its one more their than any before after other into only also these`.split(
    /\s+/,
  );
const ONSETS = 'b br c ch cl d dr f fl g gr h j k l m n p pl pr qu r s sh st t th tr v w z'.split(' ');
const VOWELS = 'a e i o u a e i o ai ea ou'.split(' ');
const ENDINGS = ['', '', '', '', ...'n r l t m st nd s s ed ing er ion ment al'.split(' ')];

/** Invented words behind English function words. As in a real language, the common ones are the short ones. */
function inventWords(): string[] {
  const random = seeded(1);
  const words = new Set(FUNCTION_WORDS);
  while (words.size < SIZE) {
    const syllables = words.size < 500 ? random.between(1, 2) : random.between(2, 3);
    const stem = Array.from({ length: syllables }, () => random.pick(ONSETS) + random.pick(VOWELS)).join('');
    words.add(stem + random.pick(ENDINGS));
  }
  return [...words];
}

const WORDS = inventWords();

/** A word whose chance falls with its rank (Zipf's law). */
export function commonWord(random: Random): string {
  const rank = Math.floor((SIZE + 1) ** (random.between(0, 999_999) / 1_000_000));
  return WORDS[rank - 1] as string;
}

/** A word that is rare enough to be what a page or an area is about. */
export function topicWord(random: Random): string {
  return WORDS[random.between(500, 20_000)] as string;
}
