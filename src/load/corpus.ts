import { type CorpusOptions, parseCorpus } from '../corpus/corpus.ts';
import type { Corpus } from '../model/corpus.ts';
import type { Sources } from '../model/sources.ts';
import { parseAll } from './parse-all.ts';
import { loadSources } from './sources.ts';

export interface ReadOptions extends CorpusOptions {
  /** Runs the remark plugins that the settings name. They are the folder's own code. */
  plugins?: boolean;
}

/** Reads and understands a content folder, for a command that builds nothing. */
export async function loadCorpus(dir: string, { audience, plugins }: ReadOptions = {}): Promise<Corpus> {
  const sources = await loadSources(dir);
  return readCorpus(dir, sources, { audience, plugins, parse: await parseAll(dir, sources) });
}

/** `parseCorpus`, and then the plugins that are found from `dir`, if they may run. */
export async function readCorpus(dir: string, sources: Sources, { plugins, ...options }: ReadOptions): Promise<Corpus> {
  const corpus = parseCorpus(sources, options);
  if (!plugins || corpus.settings.plugins.length === 0) return corpus;
  return (await import('./plugins.ts')).runPlugins(corpus, dir, options.parse);
}
