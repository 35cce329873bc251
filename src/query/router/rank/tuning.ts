/** The numbers that ranking depends on: one set for every map. Field weights are in `compile/search/fields.ts`. */
export const TUNING = {
  /** BM25's k1: how slowly a word's repeats stop counting. */
  saturation: 2,
  /** A stop word, against another word as rare. */
  stopWord: 0.4,
  /** A word of the story told before or after the question itself. */
  scenario: 0.5,
  /** A word put in for one that the map lacks. */
  correction: 0.7,
  /** A second reading of the same words: `parttime` beside `part` and `time`. */
  extra: 0.5,
  /** The share of its table's words that a case takes on. */
  inheritance: 0.7,
  /** Two words of the question side by side, and within a few words. */
  phrase: 0.3,
  near: 0.15,
  /** The words that one passage holds together. */
  passage: 0.2,
  passageWidth: 40,
  /** What the words of a page's area add to it. */
  area: 0.1,
  /** A page with no text answers nothing. */
  empty: 0.7,
  /** The vectors' share of a fused rank. */
  dense: 0.6,
  emptyDense: 0.9,
  asking: 0.7,
};
