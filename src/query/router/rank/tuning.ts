/** The numbers that ranking depends on: one set for every map. Field weights are in `index/field-weights.ts`. */
export const TUNING = {
  /** BM25's k1: how slowly a word's repeats stop counting. */
  saturation: 3.5,
  /** A stop word, against another word as rare. */
  stopWord: 0.55,
  /** Added to that, and divided among the telling words: the fewer they are, the more the rest must say. */
  stopWordAlone: 0.6,
  /** A page with nothing but stop words is listed only with this share of the best score. */
  stopWordsOnly: 0.2,
  /** A synonym from the settings, against the word itself. */
  synonym: 0.35,

  /** A word of the title, beyond its part in BM25F, which saturates; and more as the whole title is asked for. */
  title: 0.05,
  wholeTitle: 0.15,
  /** For each doubling of the pages that link to a page. */
  linked: 0.02,
  /** A page with revisions, when the question speaks of a time. */
  dated: 1.3,

  /** A word of the story told before or after the question itself. */
  scenario: 0.55,
  /** A word put in for one that the map lacks. */
  correction: 0.7,
  /** A second reading of the same words: `parttime` beside `part` and `time`. */
  extra: 0.5,
  /** The share of its table's words that a case takes on. */
  inheritance: 0.8,
  /** The same, where the area has several tables. */
  sharedInheritance: 0.4,
  /** Each fact that the question gives of a table. */
  fact: 0.2,
  /** A table of which the question has some facts, but whose subject it lacks. */
  passingFacts: 0.6,
  /** Two words of the question side by side, and within a few words. */
  phrase: 0.3,
  near: 0.15,
  /** The words that one passage holds together. */
  passage: 0.35,
  passageWidth: 40,
  /** What the words of a page's area add to it. */
  area: 0.1,
  /** An area with next to no text of its own answers nothing: by words, and by meaning. */
  empty: 0.65,
  emptyByMeaning: 0.85,
  /** The best score by words, on the scale of cosines. */
  wordsBesideCosine: 0.3,
  /** The same, beside the cosines of token vectors. Those blur rare words, so a page that has many of them adds more: 1 at this score. */
  wordsBesideTokens: 0.2,
  tellingScore: 11,
  /** Texts about nothing alike reach this cosine, so a page below it needs a word of the question. */
  leastTokenCosine: 0.35,
  /** The page as a whole, beside its best passage. */
  wholePage: 0.4,
  /** The vector of the sentence that asks, added to that of the whole question. */
  asking: 0.4,
};
