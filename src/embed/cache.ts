import { hash } from 'node:crypto';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { cacheFolder } from '../load/cache-folder.ts';
import { PROBE_SENTENCE, quantise } from '../model/search-layout.ts';
import type { Embedder } from '../query/router/result.ts';

const CACHE_VERSION = 'vectors-1';
const KEY_BYTES = 16;
/** Saved this often, so that an interrupted build keeps most of its work. A file for each vector would be slow to read. */
const PACK_LENGTH = 500;

function hashKey(data: string | Uint8Array): string {
  return hash('sha256', data).slice(0, KEY_BYTES * 2);
}

export async function embedProbe(embedder: Embedder): Promise<Int8Array> {
  const [probe = new Float32Array()] = await embedder.embed([PROBE_SENTENCE]);
  return quantise(probe);
}

/** Vectors of passages, cached by content. The cache follows what the model does, not what it is called. */
export async function embedTexts(
  embedder: Embedder,
  texts: string[],
  progress?: (message: string) => void,
): Promise<Int8Array[]> {
  const probe = await embedProbe(embedder);
  const folder = cacheFolder(CACHE_VERSION, hashKey(probe.join()));
  const keys = texts.map(hashKey);
  const vectors = await readPacks(folder, new Set(keys), probe.length);
  const missing = [...new Map(keys.map((key, at) => [key, texts[at] as string]))].filter(([key]) => !vectors.has(key));
  for (let start = 0; start < missing.length; start += PACK_LENGTH) {
    progress?.(`Embedding text ${start + 1} of ${missing.length}`);
    const some = missing.slice(start, start + PACK_LENGTH);
    const made = await embedder.embed(
      some.map(([, text]) => text),
      'passage',
    );
    const records = some.flatMap(([key], at) => {
      const vector = quantise(made[at] as Float32Array);
      vectors.set(key, vector);
      return [Buffer.from(key, 'hex'), new Uint8Array(vector.buffer)];
    });
    await writePack(folder, Buffer.concat(records)).catch(() => progress?.(`Cannot cache vectors in ${folder}`));
  }
  return keys.map((key) => vectors.get(key) as Int8Array);
}

/** A pack is named by its hash, so a damaged one is passed over. */
async function readPacks(folder: string, wanted: Set<string>, dimensions: number): Promise<Map<string, Int8Array>> {
  const vectors = new Map<string, Int8Array>();
  for (const name of await readdir(folder).catch(() => [])) {
    const pack = await readFile(join(folder, name)).catch(() => undefined);
    if (!pack || hashKey(pack) !== name) continue;
    for (let at = 0; at < pack.length; at += KEY_BYTES + dimensions) {
      const key = pack.toString('hex', at, at + KEY_BYTES);
      if (wanted.has(key)) vectors.set(key, new Int8Array(pack.subarray(at + KEY_BYTES, at + KEY_BYTES + dimensions)));
    }
  }
  return vectors;
}

async function writePack(folder: string, pack: Buffer): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFileAtomic(join(folder, hashKey(pack)), pack);
}
