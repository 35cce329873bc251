import { memoize } from '../../../model/memoize.ts';
import type { PublishedVectors } from '../../../model/search-index.ts';
import { ByteReader, PROBE_SENTENCE } from '../../../model/search-layout.ts';
import type { Embedder } from '../result.ts';
import { remember } from './remember.ts';
import type { SearchIndex } from './search-index.ts';

/** One model gives the same vector on any machine, but for rounding. */
const SAME_MODEL = 0.97;
const NEIGHBOURS = 400;
/** The cosine of unrelated texts that confidence was fitted for. */
const UNRELATED = 0.12;

type Opened = VectorStore | { unavailable: string };
const findStores = memoize((_: PublishedVectors) => new WeakMap<Embedder, Promise<Opened>>());

/** Loads a map's vectors, once it is sure that they belong to this build and to this model. */
export function openVectors(index: SearchIndex, vectors: PublishedVectors, embedder: Embedder): Promise<Opened> {
  return remember(findStores(vectors), embedder, async () => {
    const otherBuild = { unavailable: 'its vectors are of another build; build it again with --embeddings' };
    if (vectors.entries !== index.file.shape) return otherBuild;
    const [probe = new Float32Array()] = await embedder.embed([PROBE_SENTENCE]);
    const agreement =
      vectors.probe.reduce((sum, value, at) => sum + value * (probe[at] ?? 0), 0) / Math.hypot(...vectors.probe);
    if (probe.length !== vectors.dimensions || !(agreement >= SAME_MODEL)) {
      return { unavailable: `its vectors come from another model than the ${embedder.model} found here` };
    }
    const { map } = index;
    const [owners, graph, ...files] = await Promise.all([
      map.bytes(vectors.owners),
      vectors.graph && embedder.openGraph ? map.bytes(vectors.graph) : undefined,
      ...vectors.values.map((path) => map.bytes(path)),
    ]);
    if (files.reduce((sum, file) => sum + file.length, 0) !== vectors.count * vectors.dimensions) return otherBuild;
    return new VectorStore(embedder, vectors, owners, files, graph);
  });
}

/** The vectors of all passages. Those of one entry stand together. */
class VectorStore {
  readonly embedder: Embedder;
  readonly entries: Uint32Array;
  /** Every passage's number. */
  readonly all: Uint32Array;
  /** Some models put all texts close together. Cosines are stretched from here to 1, to one scale for all. */
  readonly floor: number;
  private readonly sections: Uint32Array;
  private readonly values: Int8Array;
  private readonly lengths: Float32Array;
  private readonly firsts = new Map<number, number>();
  private readonly sumLengths = new Map<number, number>();
  private readonly dimensions: number;
  private readonly search: ((vector: Float32Array, count: number) => number[]) | undefined;

  constructor(
    embedder: Embedder,
    { count, dimensions, probe }: PublishedVectors,
    owners: Uint8Array,
    files: Uint8Array[],
    graph?: Uint8Array,
  ) {
    this.embedder = embedder;
    this.dimensions = dimensions;
    this.all = Uint32Array.from({ length: count }, (_, passage) => passage);
    this.entries = new Uint32Array(count);
    this.sections = new Uint32Array(count);
    this.lengths = new Float32Array(count);
    this.values = new Int8Array(count * dimensions);
    const reader = new ByteReader(owners);
    for (const passage of this.all) {
      const entry = reader.varint();
      if (!this.firsts.has(entry)) this.firsts.set(entry, passage);
      this.entries[passage] = entry;
      this.sections[passage] = reader.varint();
    }
    let offset = 0;
    for (const file of files) {
      this.values.set(file, offset);
      offset += file.length;
    }
    this.search = graph && embedder.openGraph?.(graph, dimensions);
    const sample = this.all.filter((passage) => passage % Math.ceil(count / 64) === 0);
    const unit = Float32Array.from(probe, (value) => value / Math.hypot(...probe));
    const usual = sample.reduce((sum, passage) => sum + this.cosine(unit, passage), 0) / sample.length;
    this.floor = Math.min(0.9, Math.max(0, (usual - UNRELATED) / (1 - UNRELATED)));
  }

  /** The passages worth comparing: the nearest by the graph where there is one, else all. */
  near(vector: Float32Array): Iterable<number> {
    return this.search?.(vector, NEIGHBOURS) ?? this.all;
  }

  cosine(vector: Float32Array, passage: number): number {
    const { values, dimensions, lengths } = this;
    const start = passage * dimensions;
    let sum = 0;
    for (let at = 0; at < dimensions; at++) sum += (vector[at] as number) * (values[start + at] as number);
    lengths[passage] ||= vectorLength(values.subarray(start, start + dimensions));
    return sum / (lengths[passage] as number);
  }

  /** The cosine of an entry's best passage, and that of the mean of its passages. */
  pageCosines(vector: Float32Array, entry: number): { best: number; whole: number } {
    const passages = this.listPassages(entry);
    const cosines = passages.map((passage) => this.cosine(vector, passage));
    let length = this.sumLengths.get(entry);
    if (length === undefined) {
      const sum = new Float32Array(this.dimensions);
      for (const passage of passages) {
        const [start, size] = [passage * this.dimensions, this.lengths[passage] as number];
        for (let at = 0; at < sum.length; at++)
          sum[at] = (sum[at] as number) + (this.values[start + at] as number) / size;
      }
      length = vectorLength(sum);
      this.sumLengths.set(entry, length);
    }
    return { best: cosines.reduce((a, b) => Math.max(a, b), -1), whole: cosines.reduce((a, b) => a + b, 0) / length };
  }

  /** By section: the cosine of its best passage. */
  sectionCosines(vector: Float32Array, entry: number): number[] {
    const best: number[] = [];
    for (const passage of this.listPassages(entry)) {
      const section = this.sections[passage] as number;
      best[section] = Math.max(best[section] ?? 0, this.cosine(vector, passage));
    }
    return best;
  }

  private listPassages(entry: number): number[] {
    const passages: number[] = [];
    for (let passage = this.firsts.get(entry) ?? -1; this.entries[passage] === entry; passage++) passages.push(passage);
    return passages;
  }
}

function vectorLength(vector: Int8Array | Float32Array): number {
  let squares = 0;
  for (const value of vector) squares += value * value;
  return Math.sqrt(squares) || 1;
}
