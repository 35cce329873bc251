import type { Corpus } from '../model/corpus.ts';
import { FingerpostError } from '../model/diagnostic.ts';
import { isBareEdition } from '../model/editions.ts';
import type { Vectors } from '../model/search-index.ts';
import type { Embedder } from '../query/router/result.ts';
import { embedProbe, embedTexts } from './cache.ts';
import { buildGraph, hasGraphs } from './graph.ts';
import { openModel } from './model.ts';
import { describeError } from './packages.ts';
import { listPassages } from './passages.ts';

/** From about here, a scan takes longer than embedding the question does. */
const GRAPH_FROM = 20_000;

export interface EmbedOptions {
  /** A name on the Hugging Face hub, or a folder. By default, the setting `embedding_model`. */
  model?: string;
  progress?: (message: string) => void;
  /** In place of `model`. */
  embedder?: Embedder;
  /** How many vectors it takes for a graph to be built. */
  graphFrom?: number;
}

export async function embedCorpus(corpus: Corpus, options: EmbedOptions = {}): Promise<Vectors> {
  const { model = corpus.settings.embedding_model, progress, graphFrom = GRAPH_FROM } = options;
  const embedder =
    options.embedder ??
    (await openModel(model).catch((error: unknown) => {
      throw new FingerpostError(`Cannot build embeddings: ${describeError(error)}.`);
    }));
  const all = [...corpus.nodes.values()].filter((node) => !isBareEdition(node)).flatMap(listPassages);
  const vectors = await embedTexts(
    embedder,
    all.map(({ text }) => text),
    progress,
  );
  const passages = all.map(({ id, section }, at) => ({ id, section, vector: vectors[at] as Int8Array }));
  const probe = await embedProbe(embedder);
  const built = { model: embedder.model, dimensions: probe.length, probe, passages };
  if (passages.length < graphFrom) return built;
  const count = passages.length;
  progress?.(
    hasGraphs()
      ? `Indexing ${count} vectors`
      : `Each question will scan ${count} vectors. Install usearch to index them.`,
  );
  return hasGraphs()
    ? {
        ...built,
        graph: buildGraph(
          passages.map(({ vector }) => vector),
          probe.length,
        ),
      }
    : built;
}
