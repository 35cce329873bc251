import type { MapNode } from '../../src/model/corpus.ts';
import { splitWords } from '../../src/text/words.ts';
import { seeded } from '../random.ts';

export interface Asked {
  question: string;
  gold: string;
}

/** A seeded sample of the headings, of two words or more, that one of the pages has and no other page, nor any rival. */
export function sampleHeadings(pages: MapNode[], rivals: MapNode[], count: number): Asked[] {
  const own = new Set(pages.map(({ id }) => id));
  const all = [...pages, ...rivals].flatMap(({ id, sections }) =>
    sections.map(({ heading }) => ({ question: heading, gold: id })),
  );
  const alone = [...Map.groupBy(all, ({ question }) => question.toLowerCase()).values()].flatMap(([first, ...rest]) =>
    first &&
    own.has(first.gold) &&
    splitWords(first.question).length > 1 &&
    rest.every(({ gold }) => gold === first.gold)
      ? first
      : [],
  );
  return seeded(1).shuffled(alone).slice(0, count);
}
