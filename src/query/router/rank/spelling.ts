import { distance } from 'fastest-levenshtein';
import { KEYS } from '../../../model/search-layout.ts';
import { isSpellable } from '../../../text/keys.ts';
import type { SearchIndex } from '../index/search-index.ts';

/** The map's word that a mistyped one stands for: one edit away, or two in a long word. */
export async function correctSpelling(index: SearchIndex, word: string): Promise<string | undefined> {
  if (!isSpellable(word)) return undefined;
  const keys = [...new Set(word.slice(0, 2))].flatMap((letter) =>
    [0, 1, -1].map((change) => KEYS.spelling(letter, word.length + change)),
  );
  let second: string | undefined;
  // One list at a time: most typos are found in the first or second.
  for (const key of keys) {
    for (const candidate of await index.wordsUnder(key)) {
      const edits = distance(word, candidate);
      if (edits > 2) continue;
      const isLikely = edits === 1 ? isSlip(word, candidate) : isSwap(word, candidate);
      const isPossible = !second && word.length >= 9 && word.startsWith(candidate.slice(0, 3));
      // The lists also have the words of other editions.
      if (!(isLikely || isPossible) || !(await index.postings(candidate))) continue;
      if (isLikely) return candidate;
      second = candidate;
    }
  }
  return second;
}

/** A short word with one letter changed is more often another word ("horse", "house") than a slip. */
function isSlip(word: string, candidate: string): boolean {
  if (word.length >= 7) return true;
  if (word[0] !== candidate[0]) return false;
  return word.length === candidate.length ? word.length === 6 : Math.max(word.length, candidate.length) >= 5;
}

function isSwap(word: string, candidate: string): boolean {
  const at = [...word].findIndex((letter, index) => letter !== candidate[index]);
  return candidate === word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2);
}
