import { FingerpostError } from '../../../model/diagnostic.ts';
import type { Row } from '../../../model/format.ts';
import type { SearchEntryFile, SearchRecord } from '../../../model/search-index.ts';
import { ByteReader, markLanguage, SEARCH_VERSION } from '../../../model/search-layout.ts';
import { type Language, loadLanguage, shortenTag } from '../../../text/language.ts';
import type { PublishedMap } from '../../map.ts';
import { damagedIndexError, EntryTree } from './entry-tree.ts';
import { TermPostings } from './postings.ts';
import { remember } from './remember.ts';
import { decoder, type Store } from './store.ts';
import { openFirstStore } from './store-1.ts';
import { openStores } from './store-2.ts';

/** What the views of all editions share. */
interface Opened {
  file: SearchEntryFile;
  tree: EntryTree;
  openStore(editions: number[]): Store;
  views: Map<string, Promise<SearchIndex>>;
}

const opened = new WeakMap<PublishedMap, Promise<Opened>>();

export function searchEntryFile(map: PublishedMap): Promise<SearchEntryFile> {
  const path = map.manifest.search;
  if (!path) throw new FingerpostError('This map was built without a search index. Build it again.');
  return map.json<SearchEntryFile>(path);
}

/**
 * The index as though the map held only these editions, at most one of each set, and the pages that have none.
 * Questions are read in the first language that those editions name. With no editions given, they are the defaults.
 */
export async function openIndex(map: PublishedMap, editions?: number[]): Promise<SearchIndex> {
  const all = map.manifest.editions ?? [];
  const chosen = editions ?? all.filter((edition) => edition.default).map(({ number }) => number);
  const shared = await remember(opened, map, () => openShared(map));
  return remember(shared.views, chosen.join(), async () => {
    const store = shared.openStore(chosen);
    const lang = chosen.map((number) => all[number]?.lang).find(Boolean) ?? map.manifest.lang;
    const [language, ...written] = await Promise.all([loadLanguage(lang), ...store.languages.map(loadLanguage)]);
    return new SearchIndex(map, shared, store, chosen, [language, ...written]);
  });
}

async function openShared(map: PublishedMap): Promise<Opened> {
  const file = await searchEntryFile(map);
  if (file.version > SEARCH_VERSION) {
    throw new FingerpostError(
      `This map's search index has version ${file.version}, and this Fingerpost reads up to ${SEARCH_VERSION}. Upgrade Fingerpost.`,
    );
  }
  const [shape, openStore] = await Promise.all([
    map.bytes(file.shape),
    file.version === 1 ? () => openFirstStore(map, file) : openStores(map, file),
  ]);
  return { file, tree: new EntryTree(shape, file.entries), openStore, views: new Map() };
}

/** The published index, as some editions see it. It fetches a shard when a key in it is first asked for. */
export class SearchIndex {
  readonly map: PublishedMap;
  readonly file: SearchEntryFile;
  readonly editions: number[];
  /** That in which questions are read. */
  readonly language: Language;
  /** Of all entries, whatever their edition. */
  readonly tree: EntryTree;
  /** All revisions of a rule are one group, and so are the cases of a decision table. */
  readonly groups: number;
  readonly rules: SearchEntryFile['rules'];
  readonly store: Store;
  /** The languages of the pages, each with what stands before its keys. */
  private readonly written: [Language, mark: string][];
  private readonly decoded = new Map<string, TermPostings>();

  constructor(
    map: PublishedMap,
    { file, tree }: Opened,
    store: Store,
    editions: number[],
    [language, ...written]: [Language, ...Language[]],
  ) {
    this.editions = editions;
    this.map = map;
    this.file = file;
    this.language = language;
    this.tree = tree;
    this.store = store;
    this.written = written.map((each) => [each, markLanguage(each.code, shortenTag(map.manifest.lang))]);
    this.groups = tree.group.filter((group, entry) => group === entry && store.has(entry)).length;
    this.rules = file.rules.filter(({ entry }) => store.has(entry));
  }

  /** False for a page of another edition. */
  has(entry: number): boolean {
    return this.store.has(entry);
  }

  /** The entries that have any form of any of these words, each as `splitWords` gives it. Undefined when none has. */
  async postings(...words: string[]): Promise<TermPostings | undefined> {
    const terms = this.written.flatMap(([{ stem, code }, mark]) =>
      [...new Set(words.map(stem))].map((each) => ({ code, name: mark + each })),
    );
    const id = terms.map(({ name }) => name).join(' ');
    const known = this.decoded.get(id);
    if (known) return known;
    const lists = (await Promise.all(terms.map(({ name, code }) => this.store.readLists(name, code)))).flat();
    const postings = lists.length > 0 ? new TermPostings(lists, this.tree.group) : undefined;
    if (!postings?.groups) return undefined;
    this.decoded.set(id, postings);
    return postings;
  }

  /** The entries listed under one of `KEYS`, in order. */
  async entriesUnder(name: string): Promise<number[]> {
    const reader = new ByteReader((await this.store.read(name)) ?? new Uint8Array());
    const keys: number[] = [];
    while (!reader.done) keys.push((keys.at(-1) ?? 0) + reader.varint());
    return keys
      .map(this.store.findEntry)
      .filter((entry) => entry >= 0)
      .sort((a, b) => a - b);
  }

  async wordsUnder(name: string): Promise<string[]> {
    const lists = await Promise.all(this.written.map(([, mark]) => this.store.read(mark + name)));
    return lists.flatMap((bytes) => (bytes ? decoder.decode(bytes).split(' ') : []));
  }

  async record(entry: number): Promise<SearchRecord> {
    const record = await this.store.record(entry);
    if (!record) throw damagedIndexError();
    return record;
  }

  async readRow(entry: number): Promise<Row | undefined> {
    return this.map.row((await this.record(entry)).id);
  }
}
