import type { Language } from '../../router/words/language.ts';

const K1 = 1.2;
const B = 0.6;
const HEADING_WEIGHT = 3;
/** A step's reason says less of what is wanted than the question does. */
const REASON_WEIGHT = 0.5;

/** Scores passages against a question by BM25, with those passages as the corpus. */
export function fitsOf(
  passages: { heading: string; text: string }[],
  question: string,
  reason: string,
  language: Language,
): number[] {
  const weights = new Map<string, number>();
  for (const term of language.terms(reason)) weights.set(term, REASON_WEIGHT);
  for (const term of language.terms(question)) weights.set(term, 1);
  const holders = new Map<string, number>();
  const counted = passages.map(({ heading, text }) => {
    const counts = new Map<string, number>();
    const count = (terms: string[], worth: number): void => {
      for (const term of terms) if (weights.has(term)) counts.set(term, (counts.get(term) ?? 0) + worth);
    };
    const terms = language.terms(text);
    count(terms, 1);
    count(language.terms(heading), HEADING_WEIGHT);
    for (const term of counts.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);
    return { counts, length: terms.length };
  });
  const usual = counted.reduce((sum, { length }) => sum + length, 0) / passages.length || 1;
  return counted.map(({ counts, length }) => {
    let score = 0;
    for (const [term, count] of counts) {
      const rarity = Math.log(1 + passages.length / (holders.get(term) ?? 1));
      score += ((weights.get(term) ?? 0) * rarity * count) / (count + K1 * (1 - B + (B * length) / usual));
    }
    return score;
  });
}
