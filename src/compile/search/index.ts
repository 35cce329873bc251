import type { Corpus, MapNode } from '../../model/corpus.ts';
import { keyOf, splitAnchor } from '../../model/id.ts';
import type { SearchEntryFile, SearchRecord, Vectors } from '../../model/search-index.ts';
import { RECORDS_PER_BLOCK, SEARCH_VERSION } from '../../model/search-layout.ts';
import type { Artifacts } from '../artifacts.ts';
import { encodeEntries, listEntries } from './entries.ts';
import { gatherFields } from './fields.ts';
import { linksByTarget } from './links.ts';
import { entryLists } from './look-ups.ts';
import { type IndexedPage, indexTexts } from './texts.ts';
import { publishVectors } from './vectors.ts';

/** A page of fewer words is read whole, so a result names no section of it. */
const LONG_PAGE = 120;

/** The router's index, before it is published. */
export interface CompiledIndex {
  groups: number;
  shape: Uint8Array;
  /** One for each entry, in order. */
  records: SearchRecord[];
  shards: Uint8Array[];
}

const indexes = new WeakMap<Corpus, Promise<CompiledIndex>>();

/**
 * Made once for each corpus, since route tests need it and so does the build that follows them. `index` does nearly
 * all the work, and is called at once: the first caller may run it on another thread.
 */
export function indexCorpus(corpus: Corpus, index = indexTexts): Promise<CompiledIndex> {
  const made = indexes.get(corpus) ?? indexAfresh(corpus, index);
  indexes.set(corpus, made);
  return made;
}

async function indexAfresh(corpus: Corpus, index: typeof indexTexts): Promise<CompiledIndex> {
  const entries = listEntries(corpus);
  const links = linksByTarget(corpus);
  const { groups, pages, shards } = await index({
    lang: corpus.settings.lang,
    pages: entries.map(({ node, group }) => ({ group, fields: gatherFields(node, corpus, links.get(node.id)) })),
    lists: [...entryLists(entries)],
  });
  const records = entries.map(({ node }, number) => compileRecord(node, pages[number] as IndexedPage));
  const titleTerms = pages.map((page) => page.titleTerms);
  return { groups, shape: encodeEntries(entries, numberRecords(records), titleTerms, links), records, shards };
}

/** Adds the index to the artifacts, and returns the path of its entry file. */
export function publishSearch(corpus: Corpus, index: CompiledIndex, artifacts: Artifacts, vectors?: Vectors): string {
  const { groups, records, shards } = index;
  const numbers = numberRecords(records);
  const shape = artifacts.addBytes('search', index.shape);
  const file: SearchEntryFile = {
    version: SEARCH_VERSION,
    entries: records.length,
    groups,
    shape,
    records: Array.from({ length: Math.ceil(records.length / RECORDS_PER_BLOCK) }, (_, block) =>
      artifacts.addJson('search', records.slice(block * RECORDS_PER_BLOCK, (block + 1) * RECORDS_PER_BLOCK)),
    ),
    shards: shards.map((shard) => artifacts.addBytes('search', shard)),
    rules: compileRules(corpus, numbers),
    keywords: corpus.settings.keywords,
    projectFiles: corpus.settings.project_files,
    ...(vectors && { vectors: publishVectors(vectors, numbers, shape, artifacts) }),
  };
  return artifacts.addJson('search', file);
}

function compileRecord({ id, sections }: MapNode, { starts, length }: IndexedPage): SearchRecord {
  if (sections.length < 2 || length < LONG_PAGE) return { id };
  return { id, sections: sections.map(({ anchor }, index) => [anchor, starts[index] as number]) };
}

function numberRecords(records: SearchRecord[]): Map<string, number> {
  return new Map(records.map(({ id }, number) => [id, number]));
}

/** A rule that leads to a page outside this build is left out, words and all. */
function compileRules(corpus: Corpus, numbers: Map<string, number>): SearchEntryFile['rules'] {
  return corpus.settings.rules.flatMap(({ when, unless, go }) => {
    const node = corpus.find(go);
    const entry = node && numbers.get(node.id);
    if (!node || entry === undefined) return [];
    const named = keyOf(splitAnchor(go).at(-1)?.anchor ?? '');
    const anchor = node.sections.find((section) => keyOf(section.anchor) === named)?.anchor;
    return { when, unless, entry, ...(anchor && { anchor }) };
  });
}
