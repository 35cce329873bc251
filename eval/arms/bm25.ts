import { bestFirst, type Retrievable, type Retriever } from './documents.ts';

const K1 = 2;
const B = 0.75;

const FIELDS: [weight: number, text: (document: Retrievable) => string][] = [
  [3, ({ title }) => title],
  [3, ({ line }) => line],
  [1.5, ({ sections }) => sections.map(({ heading }) => heading).join('\n')],
  [1.5, ({ ancestors }) => ancestors.join('\n')],
  [1, ({ sections }) => sections.map(({ text }) => text).join('\n')],
];

/** BM25F: a term's count is weighted and scaled by length in each field, and saturates once over them all. */
export function bm25(documents: Retrievable[], termsOf: (text: string) => string[]): Retriever {
  const postings = new Map<string, Map<Retrievable, number>>();
  for (const [weight, textOf] of FIELDS) {
    const fields = documents.map((document) => ({ document, terms: termsOf(textOf(document)) }));
    const meanLength = fields.reduce((sum, { terms }) => sum + terms.length, 0) / fields.length;
    for (const { document, terms } of fields) {
      const share = weight / (1 - B + (B * terms.length) / meanLength);
      for (const term of terms) {
        const counts = postings.get(term) ?? new Map<Retrievable, number>();
        postings.set(term, counts.set(document, (counts.get(document) ?? 0) + share));
      }
    }
  }
  return {
    about: 'tuned BM25F',
    search: async (query, admits) => {
      const scores = new Map<Retrievable, number>();
      for (const term of new Set(termsOf(query))) {
        const counts = postings.get(term) ?? new Map<Retrievable, number>();
        const rarity = Math.log(1 + (documents.length - counts.size + 0.5) / (counts.size + 0.5));
        for (const [document, count] of counts) {
          scores.set(document, (scores.get(document) ?? 0) + (rarity * count) / (K1 + count));
        }
      }
      return bestFirst([...scores].flatMap(([document, score]) => (admits(document) ? { document, score } : [])));
    },
  };
}
