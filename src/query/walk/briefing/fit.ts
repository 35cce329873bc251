import type { Language } from '../../../text/language.ts';

const K1 = 1.2;
const B = 0.6;
const HEADING_WEIGHT = 3;
/** A step's reason says less of what is wanted than the question does. */
const REASON_WEIGHT = 0.3;

export interface Candidate {
  /** What its page is about. Those words hold for each of the page's sections, whether it repeats them or not. */
  subject?: string;
  heading?: string;
  text: string;
}

/** Scores candidates against a question by BM25, with those candidates as the corpus. */
export function scoreFit(candidates: Candidate[], question: string, reason: string, language: Language): number[] {
  const weights = new Map<string, number>();
  for (const term of language.terms(reason)) weights.set(term, REASON_WEIGHT);
  for (const term of language.terms(question)) weights.set(term, 1);
  const holders = new Map<string, number>();
  const counted = candidates.map(({ subject = '', heading = '', text }) => {
    const counts = new Map<string, number>();
    const count = (terms: Iterable<string>, worth: number): void => {
      for (const term of terms) if (weights.has(term)) counts.set(term, (counts.get(term) ?? 0) + worth);
    };
    const terms = language.terms(text);
    count(terms, 1);
    count(language.terms(heading), HEADING_WEIGHT);
    count(new Set(language.terms(subject)), 1);
    for (const term of counts.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);
    return { counts, length: terms.length };
  });
  const usual = counted.reduce((sum, { length }) => sum + length, 0) / candidates.length || 1;
  return counted.map(({ counts, length }) => {
    let score = 0;
    let covered = 0;
    for (const [term, count] of counts) {
      const weight = weights.get(term) ?? 0;
      const rarity = Math.log(1 + candidates.length / (holders.get(term) ?? 1));
      // Being short is no merit: the budget already favours what is.
      score += (weight * rarity * count) / (count + K1 * (1 - B + B * Math.max(1, length / usual)));
      covered += weight;
    }
    // Among a few dozen sections, one rare word would otherwise outweigh all the others together.
    return score * covered;
  });
}
