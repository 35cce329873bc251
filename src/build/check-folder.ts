import { checkCorpus } from '../check/check.ts';
import { openCache } from '../load/cache.ts';
import { type ReadOptions, readCorpus } from '../load/corpus.ts';
import { parseAll } from '../load/parse-all.ts';
import { loadSources } from '../load/sources.ts';
import type { Corpus } from '../model/corpus.ts';
import type { Diagnostic } from '../model/diagnostic.ts';

/** Loads and checks a content folder, and builds nothing. */
export async function checkFolder(
  dir: string,
  { audience, plugins }: Pick<ReadOptions, 'audience' | 'plugins'>,
): Promise<{ corpus: Corpus; diagnostics: Diagnostic[] }> {
  const sources = await loadSources(dir);
  const cache = openCache(dir, sources);
  const corpus = await readCorpus(dir, sources, { audience, plugins, cache, parse: await parseAll(sources, cache) });
  const diagnostics = await checkCorpus(corpus);
  cache?.save();
  return { corpus, diagnostics };
}
