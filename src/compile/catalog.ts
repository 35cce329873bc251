import type { Corpus } from '../model/corpus.ts';
import type { Catalog, Row } from '../model/format.ts';
import { keyOf, nameOf, ROOT_ID } from '../model/id.ts';
import { pickShard } from '../model/paths.ts';

const ROWS_PER_SHARD = 64;

/**
 * Every row and alias, in shards, so that any id costs one small fetch. Sharding by an id's last part puts a right
 * name in a wrong folder beside its owner, and a count that is a power of two keeps shards stable as a map grows.
 */
export function compileCatalog(corpus: Corpus, rows: Map<string, Row>): Catalog[] {
  const count = 2 ** Math.ceil(Math.log2(Math.max(rows.size / ROWS_PER_SHARD, 1)));
  const shards = Array.from({ length: count }, (): Catalog => ({ rows: [], aliases: [] }));
  const shardFor = (id: string): Catalog => shards[pickShard(nameOf(keyOf(id)), count)] as Catalog;
  for (const { id, address, aliases } of corpus.nodes.values()) {
    if (id !== ROOT_ID) shardFor(id).rows.push(rows.get(id) as Row);
    // An agent may be given a page's URL, and finds it by its address as by an alias.
    const isFree = keyOf(address) !== keyOf(id) && (corpus.find(address)?.id ?? id) === id;
    for (const alias of isFree ? new Set([...aliases, address]) : aliases) shardFor(alias).aliases.push([alias, id]);
  }
  return shards;
}
