import { FingerpostError } from '../../../model/diagnostic.ts';
import type { Row } from '../../../model/format.ts';
import { pickShard } from '../../../model/paths.ts';
import type { SearchEntryFile, SearchRecord } from '../../../model/search-index.ts';
import { ByteReader, RECORDS_PER_BLOCK, SEARCH_VERSION } from '../../../model/search-layout.ts';
import { type Language, loadLanguage } from '../../../text/language.ts';
import type { PublishedMap } from '../../map.ts';
import { damagedIndexError, EntryTree } from './entry-tree.ts';
import { TermPostings } from './postings.ts';
import { remember } from './remember.ts';

const opened = new WeakMap<PublishedMap, Promise<SearchIndex>>();
const decoder = new TextDecoder();

export function searchEntryFile(map: PublishedMap): Promise<SearchEntryFile> {
  const path = map.manifest.search;
  if (!path) throw new FingerpostError('This map was built without a search index. Build it again.');
  return map.json<SearchEntryFile>(path);
}

export function openIndex(map: PublishedMap): Promise<SearchIndex> {
  return remember(opened, map, async () => {
    const [file, language] = await Promise.all([searchEntryFile(map), loadLanguage(map.manifest.lang)]);
    if (file.version > SEARCH_VERSION) {
      throw new FingerpostError(
        `This map's search index has version ${file.version}, and this Fingerpost reads up to ${SEARCH_VERSION}. Upgrade Fingerpost.`,
      );
    }
    return new SearchIndex(map, file, language, new EntryTree(await map.bytes(file.shape), file.entries));
  });
}

interface Shard {
  values: Map<string, Uint8Array>;
  decoded: Map<string, TermPostings>;
}

/** The published index. It fetches a shard when a key in it is first asked for. */
export class SearchIndex {
  readonly map: PublishedMap;
  readonly file: SearchEntryFile;
  readonly language: Language;
  readonly tree: EntryTree;
  private readonly shards = new Map<number, Promise<Shard>>();

  constructor(map: PublishedMap, file: SearchEntryFile, language: Language, tree: EntryTree) {
    this.map = map;
    this.file = file;
    this.language = language;
    this.tree = tree;
  }

  async postings(term: string): Promise<TermPostings | undefined> {
    const { values, decoded } = await this.shardWith(term);
    const bytes = values.get(term);
    if (bytes && !decoded.has(term)) decoded.set(term, new TermPostings(bytes));
    return decoded.get(term);
  }

  /** The entries listed under one of `KEYS`. */
  async entriesUnder(key: string): Promise<number[]> {
    const reader = new ByteReader((await this.shardWith(key)).values.get(key) ?? new Uint8Array());
    const entries: number[] = [];
    while (!reader.done) entries.push((entries.at(-1) ?? 0) + reader.varint());
    return entries;
  }

  async wordsUnder(key: string): Promise<string[]> {
    const bytes = (await this.shardWith(key)).values.get(key);
    return bytes ? decoder.decode(bytes).split(' ') : [];
  }

  async record(entry: number): Promise<SearchRecord> {
    const path = this.file.records[Math.floor(entry / RECORDS_PER_BLOCK)];
    const record = path && (await this.map.json<SearchRecord[]>(path))[entry % RECORDS_PER_BLOCK];
    if (!record) throw damagedIndexError();
    return record;
  }

  async readRow(entry: number): Promise<Row | undefined> {
    return this.map.row((await this.record(entry)).id);
  }

  private shardWith(key: string): Promise<Shard> {
    const number = pickShard(key, this.file.shards.length);
    return remember(this.shards, number, async () => {
      const reader = new ByteReader(await this.map.bytes(this.file.shards[number] as string));
      const keys = decoder.decode(reader.take(reader.varint()));
      const values = new Map<string, Uint8Array>();
      for (const name of keys ? keys.split('\n') : []) values.set(name, reader.take(reader.varint()));
      return { values, decoded: new Map() };
    });
  }
}
