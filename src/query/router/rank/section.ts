import type { SearchRecord } from '../../../model/search-index.ts';
import { TEXT_START } from '../../../model/search-layout.ts';
import { findLastUpTo } from '../index/postings.ts';
import type { SearchIndex } from '../index/search-index.ts';
import { findOccurrences, phraseScore } from './closeness.ts';
import type { Query } from './query.ts';

const HEADING_WEIGHT = 4;
/** A word of the page's title says which page is meant more than which section. */
const SUBJECT_WEIGHT = 0.4;

/** What a cosine is worth beside a score by words, whose best is 1. */
const MEANING_WEIGHT = 4;

/** Gives the anchor of the section of a long page that fits the question best. */
export function sectionPicker(
  index: SearchIndex,
  query: Query,
  findCosines?: (entry: number) => number[],
): (entry: number) => Promise<string | undefined> {
  return async (entry) => {
    const record = await index.record(entry);
    const { sections = [] } = record;
    const byWords = scoreSections(query, entry, record);
    const cosines = sections.length > 0 ? (findCosines?.(entry) ?? []) : [];
    const most = byWords.reduce((a, b) => Math.max(a, b), 1e-9);
    let [best, anchor] = [0, ''];
    for (const [at, [name]] of sections.entries()) {
      const score = (byWords[at] ?? 0) / most + MEANING_WEIGHT * (cosines[at] ?? 0);
      if (score > best) [best, anchor] = [score, name];
    }
    return anchor || undefined;
  };
}

/** Each section's score: BM25 with the page as the corpus. Empty when the question asks for the page as a whole. */
function scoreSections(query: Query, entry: number, { sections = [] }: SearchRecord): number[] {
  if (sections.length === 0) return [];
  const found = findOccurrences(query, entry);
  const starts = sections.map(([, start]) => start);
  const usualLength = ((starts.at(-1) ?? 0) - TEXT_START) / (starts.length - 1);
  const bySection = starts.map((): typeof found => new Map());
  const scores = starts.map(() => 0);
  let telling = false;
  for (const [term, occurrences] of found) {
    const inText = occurrences.filter(({ place }) => place >= TEXT_START);
    const holders = Map.groupBy(inText, ({ place }) => findLastUpTo(starts, place));
    const isSubject = inText.length < occurrences.length;
    telling ||= !term.stop && (isSubject ? inText.some(({ heading }) => heading) : inText.length > 0);
    const spread = Math.log(1 + starts.length / holders.size) / Math.log(1 + starts.length);
    for (const [section, hits] of holders) {
      // The page's own name is a phrase of many sections, so it counts as one only in a heading.
      bySection[section]?.set(term, isSubject || term.stop ? hits.filter(({ heading }) => heading) : hits);
      const length = (starts[section + 1] ?? Number.NaN) - (starts[section] ?? 0) || usualLength;
      const dilution = 0.5 + (0.5 * length) / usualLength;
      const frequency = hits.reduce((sum, { heading }) => sum + (heading ? HEADING_WEIGHT : 1 / dilution), 0);
      const worth = term.weight * spread * (isSubject || term.stop ? SUBJECT_WEIGHT : 1);
      scores[section] = (scores[section] ?? 0) + (worth * frequency) / (frequency + 1.2);
    }
  }
  return telling ? scores.map((score, section) => score + phraseScore(query, bySection[section] ?? new Map())) : [];
}
