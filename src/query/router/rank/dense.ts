import { openVectors } from '../index/vectors.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Embedder } from '../result.ts';
import { bestGroups, type Candidate } from './lexical.ts';
import { markAskingSentences } from './sentences.ts';
import { TUNING } from './tuning.ts';

export interface DenseRanking {
  /** Scored by `cosineFor`. */
  candidates: Candidate[];
  /** Between the cosine of the entry's best passage and that of the whole page. */
  cosineFor(entry: number): number;
  /** The cosine of each section of an entry. */
  sectionCosines(entry: number): number[];
}

/** Undefined for a map without vectors, and, with a note that says why, when they cannot be used. */
export async function rankByMeaning(inquiry: Inquiry): Promise<DenseRanking | undefined> {
  const { index, options, within, notes } = inquiry;
  const { vectors } = index.file;
  if (!vectors) return undefined;
  const embedder = (await options.embed?.(vectors.model)) ?? { unavailable: 'this reader has no embedding model' };
  const store = 'unavailable' in embedder ? embedder : await openVectors(index, vectors, embedder);
  if ('unavailable' in store) {
    notes.push(`This map has embeddings, but they were not used: ${store.unavailable}.`);
    return undefined;
  }
  const question = await embedQuestion(inquiry, store.embedder);
  const scores = new Float32Array(index.file.entries);
  // A graph knows nothing of areas, so a search within one scans it.
  const inArea = (passage: number): boolean => index.tree.isWithin(store.entries[passage] ?? 0, within ?? 0);
  for (const passage of within === undefined ? store.near(question) : store.all.filter(inArea)) {
    const entry = store.entries[passage] as number;

    scores[entry] = Math.max(scores[entry] as number, store.cosine(question, passage));
  }
  const cosineFor = (entry: number): number => {
    const { best, whole } = store.pageCosines(question, entry);
    const cosine = best + TUNING.wholePage * (whole - best);
    return (
      ((cosine - store.floor) / (1 - store.floor)) * (index.tree.has(entry, 'emptyArea') ? TUNING.emptyByMeaning : 1)
    );
  };
  const candidates = bestGroups(index, scores, within).map(({ entry }) => ({ entry, score: cosineFor(entry) }));
  return {
    candidates: candidates.sort((a, b) => b.score - a.score),
    cosineFor,
    sectionCosines: (entry) => store.sectionCosines(question, entry),
  };
}

/** The whole question, leaning towards the sentence that asks. */
async function embedQuestion({ index, question }: Inquiry, embedder: Embedder): Promise<Float32Array> {
  const sentences = markAskingSentences(question, index.language);
  const asking = sentences.filter(({ asks }) => asks).map(({ text }) => text);
  const [whole = new Float32Array(), part] = await embedder.embed([
    question,
    ...(asking.length < sentences.length ? [asking.join(' ')] : []),
  ]);
  const sum = whole.map((value, at) => value + TUNING.asking * (part?.[at] ?? 0));
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}
