import type { Corpus, MapNode } from '../../model/corpus.ts';
import { keyOf, readingsOf } from '../../model/id.ts';
import type { SearchEntryFile, SearchRecord, Vectors } from '../../model/search-index.ts';
import { RECORDS_PER_BLOCK, SEARCH_VERSION, TEXT_START } from '../../model/search-layout.ts';
import { loadLanguage } from '../../query/router/words/language.ts';
import type { Artifacts } from '../artifacts.ts';
import { compoundSplitter } from './compounds.ts';
import { entriesOf, shapeOf } from './entries.ts';
import { type Field, type Fields, fieldsOf, weigher } from './fields.ts';
import { linksByTarget } from './links.ts';
import { entryLists, spellingLists } from './look-ups.ts';
import { Postings } from './postings.ts';
import { shardsOf } from './shards.ts';
import { publishVectors } from './vectors.ts';

/** A page of fewer words is read whole, so a result names no section of it. */
const LONG_PAGE = 120;
/** Places left empty between two texts, so that the end of one is not near the start of the next. */
const GAP = 8;

/** Adds the router's index to the artifacts, and returns the path of its entry file. */
export async function compileSearch(corpus: Corpus, artifacts: Artifacts, vectors?: Vectors): Promise<string> {
  const { settings } = corpus;
  const entries = entriesOf(corpus);
  const numbers = new Map(entries.map(({ node }, number) => [node.id, number]));
  const groups = new Set(entries.map(({ group }) => group)).size;
  const language = await loadLanguage(settings.lang);
  const links = linksByTarget(corpus);
  const allFields = entries.map(({ node }) => fieldsOf(node, corpus, links.get(node.id)));
  const weigh = weigher(allFields);
  const postings = new Postings(language, groups, compoundSplitter(language, allFields));
  const indexed = entries.map(({ node, group }, number) => {
    const fields = allFields[number] as Fields;
    const result = indexNode(node, fields, (field) => weigh(fields, field), postings);
    postings.finishEntry(number, group);
    return result;
  });
  const records = indexed.map(({ record }) => record);
  const shape = artifacts.addBytes(
    'search',
    shapeOf(
      entries,
      numbers,
      indexed.map(({ titleTerms }) => titleTerms),
      links,
    ),
  );
  const keys = [...postings.encoded(), ...entryLists(entries), ...spellingLists(postings.words)];
  const file: SearchEntryFile = {
    version: SEARCH_VERSION,
    entries: entries.length,
    groups,
    shape,
    records: Array.from({ length: Math.ceil(records.length / RECORDS_PER_BLOCK) }, (_, block) =>
      artifacts.addJson('search', records.slice(block * RECORDS_PER_BLOCK, (block + 1) * RECORDS_PER_BLOCK)),
    ),
    shards: Array.from(shardsOf(keys), (shard) => artifacts.addBytes('search', shard)),
    rules: rulesOf(corpus, numbers),
    keywords: settings.keywords,
    projectFiles: settings.project_files,
    ...(vectors && { vectors: publishVectors(vectors, numbers, shape, artifacts) }),
  };
  return artifacts.addJson('search', file);
}

function indexNode(
  node: MapNode,
  fields: Fields,
  weigh: (field: Field) => number,
  postings: Postings,
): { titleTerms: number; record: SearchRecord } {
  let place = postings.add(node.title, weigh('title'), 0, TEXT_START - GAP) + GAP;
  const titleTerms = postings.finishTitle();
  for (const field of ['line', 'keywords'] as const) {
    const weight = weigh(field);
    for (const text of fields[field]) place = postings.add(text, weight, place, TEXT_START - GAP) + GAP;
  }
  for (const field of ['draftedLine', 'name', 'ancestors', 'conditions', 'links'] as const) {
    const weight = weigh(field);
    for (const text of fields[field]) postings.add(text, weight);
  }
  place = TEXT_START;
  const [headingWeight, textWeight] = [weigh('headings'), weigh('text')];
  const sections = node.sections.map(({ anchor, heading, plain }): [string, number] => {
    const start = place;
    place = postings.add(heading, headingWeight, place, Infinity, true);
    place = postings.add(plain, textWeight, place + 1, Infinity) + GAP;
    return [anchor, start];
  });
  const textPlaces = place - TEXT_START;
  return { titleTerms, record: { id: node.id, ...(sections.length > 1 && textPlaces >= LONG_PAGE && { sections }) } };
}

/** A rule that leads to a page outside this build is left out, words and all. */
function rulesOf(corpus: Corpus, numbers: Map<string, number>): SearchEntryFile['rules'] {
  return corpus.settings.rules.flatMap(({ when, unless, go }) => {
    const node = corpus.find(go);
    const entry = node && numbers.get(node.id);
    if (!node || entry === undefined) return [];
    const named = keyOf(readingsOf(go).at(-1)?.anchor ?? '');
    const anchor = node.sections.find((section) => keyOf(section.anchor) === named)?.anchor;
    return { when, unless, entry, ...(anchor && { anchor }) };
  });
}
