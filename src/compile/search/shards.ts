import { ByteWriter, pickStableShard } from '../../model/search-layout.ts';

/** A new page renews one shard for each of its words, so they are small. */
const SHARD_BYTES = 3 * 1024;
const MOST_SHARDS = 4096;

/** Spreads keys over shards by hash. A shard is its keys, a line each, then each key's length and bytes. */
export function* packShards(values: [key: string, parts: Uint8Array[]][]): Iterable<Uint8Array> {
  const sizeOf = (parts: Uint8Array[]): number => parts.reduce((sum, part) => sum + part.length, 0);
  const total = values.reduce((sum, [key, parts]) => sum + key.length + sizeOf(parts), 1);
  const count = Math.min(MOST_SHARDS, Math.ceil(total / SHARD_BYTES));
  const members = Map.groupBy(values, ([key]) => pickStableShard(key, count));
  const shard = new ByteWriter();
  const encoder = new TextEncoder();
  for (let number = 0; number < count; number++) {
    const sorted = (members.get(number) ?? []).sort(([a], [b]) => (a < b ? -1 : 1));
    const keys = encoder.encode(sorted.map(([key]) => key).join('\n'));
    shard.length = 0;
    shard.varint(keys.length);
    shard.append(keys);
    for (const [, parts] of sorted) {
      shard.varint(sizeOf(parts));
      for (const part of parts) shard.append(part);
    }
    yield shard.bytes;
  }
}
