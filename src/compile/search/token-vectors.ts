import { memoize } from '../../model/memoize.ts';
import { pickShard } from '../../model/paths.ts';
import { ByteWriter, KEY_SPACE, quantise } from '../../model/search-layout.ts';
import { type FindRow, nameTokenShard, readTokenShard, sumTokens, TOKEN_SHARDS } from '../../text/token-vectors.ts';
import type { Fields } from './fields.ts';

/** A long page's vector is of its names, its headings and this much of its text. */
const TEXT_READ = 4000;
const PAGES_A_FILE = 128;

export interface TokenTable {
  dimensions: number;
  shards: Uint8Array[];
  find: FindRow;
}

let loading: Promise<TokenTable> | undefined;

/** The table that comes with the package. */
export function loadTokenTable(): Promise<TokenTable> {
  loading ??= import('../../../vectors/en.json', { with: { type: 'json' } }).then(
    ({ default: { dimensions, shards: packed } }) => {
      const shards = packed.map((text) => Buffer.from(text, 'base64'));
      const open = memoize((shard: Uint8Array) => readTokenShard(shard, dimensions));
      const find = memoize(
        (word: string) => open(shards[pickShard(nameTokenShard(word), TOKEN_SHARDS)] as Uint8Array)(word),
        new Map(),
      );
      return { dimensions, shards, find };
    },
  );
  return loading;
}

/** The vectors of pages, in files that each hold an equal range of keys: for each page its key, then a byte a dimension. */
export async function packPageVectors(pages: { key: number; fields: Fields }[]): Promise<Uint8Array[]> {
  const { dimensions, find } = await loadTokenTable();
  const files = Array.from(
    { length: 2 ** Math.ceil(Math.log2(Math.ceil(pages.length / PAGES_A_FILE))) },
    () => new ByteWriter(),
  );
  for (const { key, fields } of pages) {
    const { title, line, keywords, conditions, ancestors, headings, text } = fields;
    const share = Math.max(200, TEXT_READ / text.length);
    const texts: [string, number][] = [
      [[...title, ...line, ...keywords].join(' '), 4],
      [[...ancestors, ...conditions, ...headings].join(' '), 2],
      [
        text
          .map((one) => one.slice(0, share))
          .join(' ')
          .slice(0, TEXT_READ * 2),
        1,
      ],
    ];
    const file = files[Math.min(files.length - 1, Math.floor((key * files.length) / KEY_SPACE))] as ByteWriter;
    file.varint(key);
    file.append(new Uint8Array(quantise(sumTokens(texts, dimensions, find)).buffer));
  }
  return files.map(({ bytes }) => bytes);
}
