import { stopwords } from '@orama/stopwords/english';
import type { MapNode } from '../model/corpus.ts';
import { countEach, sumBy } from '../model/count.ts';

/** A word or two of the titles beneath an area, and the pages that have them. */
interface Phrase {
  text: string;
  pages: Set<MapNode>;
}

/** A page that a chosen phrase already stands for counts this much for the next. */
const COVERED = 0.15;
/** Two words say more than one. */
const PAIR = 1.6;
const SHARED_BY = 3;

const isTelling = (word: string): boolean => /\p{L}.{2}/u.test(word) && !stopwords.includes(word.toLowerCase());

function listPhrases(pages: MapNode[]): Map<string, Phrase> {
  const phrases = new Map<string, Phrase>();
  for (const page of pages) {
    for (const run of page.title.split(/[,;:()"“”?!]| [-–—] /)) {
      const words = run.split(/\s+/).filter(Boolean);
      const pairs = words.slice(1).map((word, at) => [words[at] as string, word]);
      for (const some of [...words.map((word) => [word]), ...pairs].filter((some) => some.every(isTelling))) {
        const text = some.join(' ');
        const key = text.toLowerCase().replace(/s\b/g, '');
        phrases.set(key, {
          text: phrases.get(key)?.text ?? text,
          pages: (phrases.get(key)?.pages ?? new Set()).add(page),
        });
      }
    }
  }
  return phrases;
}

/**
 * Returns what names the subjects of some of these pages: words of their titles that they share and the other pages
 * lack. Each next one stands for as many pages as it can that none stood for yet.
 */
export function createSubjectNamer(all: MapNode[]): (pages: MapNode[], most: number) => string[] {
  let everywhere: Map<string, Phrase> | undefined;
  return (pages, most) => {
    everywhere ??= listPhrases(all);
    let candidates = [...listPhrases(pages)].flatMap(([key, phrase]) => {
      const spread = everywhere?.get(key)?.pages.size ?? 1;
      const own = phrase.pages.size / spread;
      if (spread > all.length / 2 && own < 1) return [];
      // "Adding" by itself is no subject.
      return phrase.pages.size > 1 && !/^\w+ing$/.test(key)
        ? { phrase, words: key.split(' '), worth: own * (key.includes(' ') ? PAIR : 1) }
        : [];
    });
    const [chosen, covered]: [string[], Set<MapNode>] = [[], new Set()];
    while (chosen.length < most && candidates.length > 0) {
      const gains = candidates.map(
        ({ phrase, worth }) => worth * sumBy([...phrase.pages], (page) => (covered.has(page) ? COVERED : 1)),
      );
      const best = candidates[
        gains.reduce((top, gain, at) => (gain > (gains[top] as number) ? at : top), 0)
      ] as (typeof candidates)[0];
      chosen.push(best.phrase.text);
      for (const page of best.phrase.pages) covered.add(page);
      candidates = candidates.filter(({ words }) => !words.some((word) => best.words.includes(word)));
    }
    return chosen;
  };
}

/** Each title without the words at its ends that others have too: "Setting up a blog" among its like gives "blog". */
export function trimSharedWords(titles: string[]): string[] {
  const split = titles.map((title) => title.split(/\s+/));
  const counts = countEach(split.flatMap((words) => [...new Set(words)]));
  const isOwn = (word: string): boolean => isTelling(word) && (counts.get(word) as number) < SHARED_BY;
  return split.map((words) =>
    (words.some(isOwn) ? words.slice(words.findIndex(isOwn), words.findLastIndex(isOwn) + 1) : words).join(' '),
  );
}
