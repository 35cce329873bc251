import type { Progress } from '../../src/build/prepare.ts';
import { embedTexts } from '../../src/embed/cache.ts';
import type { Embedder } from '../../src/query/router/result.ts';
import { bestFirst, type Hit, type Retrievable, type Retriever } from './documents.ts';

/** With its heading, a passage stays within the 256 tokens on which small embedding models are trained. */
const PASSAGE_WORDS = 140;
const OVERLAP_WORDS = 20;

/** The usual constant of reciprocal rank fusion, and how deep it reads each list. */
const RANK_OFFSET = 60;
const FUSED_DEPTH = 100;

/** Each passage opens with the document's place, title and line, so that it can be understood alone. */
export function splitPassages({ ancestors, title, line, sections }: Retrievable): string[] {
  const opening = [[...ancestors, title].join(' > '), line].filter(Boolean).join('. ');
  const words = sections.flatMap(({ heading, text }) => `${heading} ${text}`.split(/\s+/)).filter(Boolean);
  const stride = PASSAGE_WORDS - OVERLAP_WORDS;
  return Array.from({ length: Math.max(1, Math.ceil((words.length - OVERLAP_WORDS) / stride)) }, (_, index) =>
    [`${opening}.`, ...words.slice(index * stride, index * stride + PASSAGE_WORDS)].join(' '),
  );
}

/** An exact scan, in which a document scores as its nearest passage. */
export async function dense(documents: Retrievable[], embedder: Embedder, progress: Progress): Promise<Retriever> {
  const parts = documents.flatMap((document) => splitPassages(document).map((passage) => ({ document, passage })));
  const stored = await embedTexts(
    embedder,
    parts.map(({ passage }) => passage),
    progress,
  );
  const passages = parts.map((part, index) => ({ ...part, vector: unit(stored[index] as Int8Array) }));
  // Several arms put the same questions to one retriever.
  const queries = new Map<string, Float32Array>();
  return {
    about: `dense search with ${embedder.model}`,
    search: async (query, admits) => {
      const asked = queries.get(query) ?? ((await embedder.embed([query]))[0] as Float32Array);
      queries.set(query, asked);
      const best = new Map<Retrievable, Hit>();
      for (const { document, passage, vector } of passages) {
        if (!admits(document)) continue;
        const score = dot(asked, vector);
        if (score > (best.get(document)?.score ?? -Infinity)) best.set(document, { document, passage, score });
      }
      return bestFirst([...best.values()]);
    },
  };
}

function unit(vector: Int8Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return Float32Array.from(vector, (value) => value / length);
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] as number) * (b[index] as number);
  return sum;
}

export function fused(...retrievers: Retriever[]): Retriever {
  return {
    about: `${retrievers.map(({ about }) => about).join(' and ')}, fused by reciprocal rank`,
    search: async (query, admits) => {
      const hits = new Map<Retrievable, Hit>();
      for (const retriever of retrievers) {
        (await retriever.search(query, admits)).forEach(({ document, passage }, place) => {
          const hit = hits.get(document) ?? { document, score: 0 };
          if (place < FUSED_DEPTH) hit.score += 1 / (RANK_OFFSET + place + 1);
          hits.set(document, { ...hit, passage: hit.passage ?? passage });
        });
      }
      return bestFirst([...hits.values()].filter(({ score }) => score > 0));
    },
  };
}
