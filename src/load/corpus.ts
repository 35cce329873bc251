import { parseCorpus } from '../corpus/corpus.ts';
import type { Corpus } from '../model/corpus.ts';
import { parseAll } from './parse-all.ts';
import { loadSources } from './sources.ts';

/** Reads and understands a content folder, for a command that builds nothing. */
export async function loadCorpus(dir: string, { audience }: { audience?: string } = {}): Promise<Corpus> {
  const sources = await loadSources(dir);
  return parseCorpus(sources, { audience, parse: await parseAll(dir, sources) });
}
