import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quantise } from '../model/search-layout.ts';
import { loadOptionalPackage } from './packages.ts';

interface Graph {
  add(keys: BigUint64Array, vectors: Int8Array, threads: number): void;
  search(vector: Int8Array, count: number, threads: number): { keys: BigUint64Array };
  save(path: string): void;
  load(path: string): void;
}

function newGraph(dimensions: number): Graph {
  const { Index } = loadOptionalPackage<{ Index: new (config: object) => Graph }>('usearch');
  return new Index({
    dimensions,
    metric: 'cos',
    quantization: 'i8',
    connectivity: 16,
    expansion_add: 128,
    expansion_search: 400,
    multi: false,
  });
}

/** usearch reads and writes only files. */
function withFile<T>(work: (path: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'fingerpost-graph-'));
  try {
    return work(join(folder, 'graph.usearch'));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A nearest-neighbour graph whose keys are indexes into `vectors`. One thread builds it, so its bytes repeat. */
export function buildGraph(vectors: Int8Array[], dimensions: number): Uint8Array {
  const graph = newGraph(dimensions);
  const flat = new Int8Array(vectors.length * dimensions);
  for (const [index, vector] of vectors.entries()) flat.set(vector, index * dimensions);
  graph.add(
    BigUint64Array.from(vectors, (_, index) => BigInt(index)),
    flat,
    1,
  );
  return withFile((path) => {
    graph.save(path);
    return readFileSync(path);
  });
}

export function openGraph(bytes: Uint8Array, dimensions: number): (vector: Float32Array, count: number) => number[] {
  const graph = newGraph(dimensions);
  withFile((path) => {
    writeFileSync(path, bytes);
    graph.load(path);
  });
  return (vector, count) => Array.from(graph.search(quantise(vector), count, 1).keys, Number);
}

export function hasGraphs(): boolean {
  try {
    loadOptionalPackage('usearch');
    return true;
  } catch {
    return false;
  }
}
