import type { Corpus } from '../model/corpus.ts';

/** Work that several rules need is done once for each corpus. */
export function perCorpus<T>(work: (corpus: Corpus) => T): (corpus: Corpus) => T {
  const done = new WeakMap<Corpus, T>();
  return (corpus) => {
    if (!done.has(corpus)) done.set(corpus, work(corpus));
    return done.get(corpus) as T;
  };
}
