import { memoize } from '../../../model/memoize.ts';
import { artifactPath, pickShard } from '../../../model/paths.ts';
import { ByteReader, KEY_SPACE } from '../../../model/search-layout.ts';
import {
  addRow,
  findAnyForm,
  measureCosine,
  nameTokenShard,
  readTokenShard,
  splitTokens,
  TOKEN_LANGUAGE,
} from '../../../text/token-vectors.ts';
import type { SearchIndex } from '../index/search-index.ts';
import type { Inquiry } from '../inquiry.ts';
import type { DenseRanking } from './dense.ts';
import { bestGroups } from './lexical.ts';
import { TUNING } from './tuning.ts';

/** A map with more files of vectors is not scanned: only the pages that its words find are compared. */
const FILES_SCANNED = 16;
const COMPARED = 12;
const MOST_WORDS = 48;

const openers = memoize(
  (dimensions: number) => ({
    words: memoize((bytes: Uint8Array) => readTokenShard(bytes, dimensions)),
    pages: memoize((bytes: Uint8Array) => {
      const [reader, vectors] = [new ByteReader(bytes), new Map<number, Int8Array>()];
      while (!reader.done) vectors.set(reader.varint(), new Int8Array(reader.take(dimensions)));
      return vectors;
    }),
  }),
  new Map(),
);

/** The vectors by key, file by file: all of them, or those of the files that hold these entries. */
async function readVectors({ file, map, store }: SearchIndex, entries?: number[]): Promise<Map<number, Int8Array>[]> {
  const { pages = [], dimensions = 0 } = file.tokenVectors ?? {};
  const findFile = (entry: number): string | undefined =>
    pages[Math.min(pages.length - 1, Math.floor(((store.findKey?.(entry) ?? 0) * pages.length) / KEY_SPACE))];
  const names = entries ? [...new Set(entries.flatMap((entry) => findFile(entry) ?? []))] : pages;
  return Promise.all(
    names.map(async (name) => openers(dimensions).pages(await map.bytes(artifactPath('search', name, 'bin')))),
  );
}

/** The cosine of two pages. 0 where either has no vector. */
export async function measureLikeness(
  index: SearchIndex,
  a: number | undefined,
  b: number | undefined,
): Promise<number> {
  if (a === undefined || b === undefined) return 0;
  const files = await readVectors(index, [a, b]);
  const [left, right] = [a, b].map((entry) =>
    files.map((vectors) => vectors.get(index.store.findKey?.(entry) ?? -1)).find(Boolean),
  );
  return left && right ? measureCosine(left, right) : 0;
}

/** Ranks by the table of token vectors that the map carries. Undefined where that lacks the question's language. */
export async function rankByTokens(inquiry: Inquiry): Promise<DenseRanking | undefined> {
  const { index, within } = inquiry;
  const published = index.file.tokenVectors;
  if (!published || index.language.code !== TOKEN_LANGUAGE) return undefined;
  const { candidates: byWords } = await inquiry.byWords();
  const isScanned = published.pages.length <= FILES_SCANNED;
  const [question, files] = await Promise.all([
    sumQuestion(inquiry, published.table, published.dimensions),
    readVectors(index, isScanned ? undefined : byWords.slice(0, COMPARED).map(({ entry }) => entry)),
  ]);
  const cosines = new Float32Array(index.file.entries);
  for (const vectors of files) {
    for (const [key, vector] of vectors) {
      const entry = index.store.findEntry(key);
      if (entry >= 0)
        cosines[entry] =
          measureCosine(question, vector) * (index.tree.has(entry, 'emptyArea') ? TUNING.emptyByMeaning : 1);
    }
  }
  return {
    candidates: bestGroups(index, cosines, within).filter(({ score }) => score >= TUNING.leastTokenCosine),
    cosineFor: (entry) => cosines[entry] ?? 0,
    sectionCosines: () => [],
  };
}

/** Each word counts by its rarity in the map. */
async function sumQuestion(
  { index, undated, byWords }: Inquiry,
  table: string,
  dimensions: number,
): Promise<Float32Array> {
  const { map, language } = index;
  const [shards, { query }] = await Promise.all([map.json<string[]>(table), byWords()]);
  const corrected = new Map(query.corrections);
  const rows = await Promise.all(
    [...new Set(splitTokens(undated))].slice(-MOST_WORDS).map(async (word) => {
      const find = async (spelt: string): Promise<Uint8Array | undefined> => {
        const name = shards[pickShard(nameTokenShard(spelt), shards.length)] ?? '';
        return findAnyForm(spelt, openers(dimensions).words(await map.bytes(artifactPath('words', name, 'bin'))));
      };
      const [row, postings] = await Promise.all([find(word), language.isStop(word) ? undefined : index.postings(word)]);
      const rarity = Math.log(2 + index.groups / (postings?.groups ?? 1)) / Math.log(2 + index.groups);
      return {
        row: row ?? (await find(corrected.get(word) ?? word)),
        weight: Math.sqrt(rarity),
      };
    }),
  );
  const sum = new Float32Array(dimensions);
  for (const { row, weight } of rows) if (row) addRow(sum, row, weight);
  return sum;
}
