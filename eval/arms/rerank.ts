import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { loadTransformers } from '../../src/embed/model.ts';
import { describeError } from '../../src/embed/packages.ts';
import { FingerpostError } from '../../src/model/diagnostic.ts';
import type { Journal } from '../journal.ts';
import { bestFirst, type Hit, type Retriever } from './documents.ts';

const CANDIDATES = 20;

export interface CrossEncoder {
  name: string;
  /** How well a passage answers a query. Higher is better. */
  score(query: string, passage: string): Promise<number>;
}

interface Pretrained<T> {
  from_pretrained(source: string, options?: object): Promise<T>;
}

interface Transformers {
  AutoTokenizer: Pretrained<(text: string, options: object) => object>;
  AutoModelForSequenceClassification: Pretrained<(inputs: object) => Promise<{ logits: { data: Float32Array } }>>;
}

/** `model` is a name on the Hugging Face hub, or a folder. */
export async function openCrossEncoder(model: string): Promise<CrossEncoder> {
  const source = existsSync(model) ? resolve(model) : model;
  try {
    const { transformers, options } = loadTransformers<Transformers>();
    const tokenize = await transformers.AutoTokenizer.from_pretrained(source);
    const classify = await transformers.AutoModelForSequenceClassification.from_pretrained(source, options);
    return {
      name: existsSync(model) ? basename(source) : model,
      score: async (query, text_pair) =>
        (await classify(tokenize(query, { text_pair, truncation: true }))).logits.data.at(-1) ?? 0,
    };
  } catch (error) {
    throw new FingerpostError(
      `Cannot load the cross-encoder ${model}: ${describeError(error)}. --reranker takes a hub model with an ONNX build, or a folder.`,
    );
  }
}

export function reranked(first: Retriever, encoder: CrossEncoder, scores: Journal<number>): Retriever {
  return {
    about: `${first.about}, and the top ${CANDIDATES} reranked by ${encoder.name}`,
    search: async (query, admits) => {
      const hits: Hit[] = [];
      for (const hit of (await first.search(query, admits)).slice(0, CANDIDATES)) {
        const passage = hit.passage ?? hit.document.title;
        hits.push({
          ...hit,
          score: await scores.once([encoder.name, query, passage], () => encoder.score(query, passage)),
        });
      }
      return bestFirst(hits);
    },
  };
}
