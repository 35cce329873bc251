import type { StoredRecord } from '../../model/search-index.ts';
import { FIELDS, type Field, KEYS, markLanguage, packLength, TEXT_START } from '../../model/search-layout.ts';
import { loadLanguage } from '../../text/language.ts';
import { TOKEN_LANGUAGE } from '../../text/token-vectors.ts';
import { compoundSplitter } from './compounds.ts';
import { measureField, measureUsualLengths } from './fields.ts';
import type { KeyedPage } from './keys.ts';
import { spellingLists } from './look-ups.ts';
import { Postings } from './postings.ts';
import { packShards } from './shards.ts';
import { packPageVectors } from './token-vectors.ts';

/** Places left empty between two texts, so that the end of one is not near the start of the next. */
const GAP = 8;
/** A page of fewer words is read whole, so a result names no section of it. */
const LONG_PAGE = 120;

interface Page extends Omit<KeyedPage, 'nodes'> {
  ids: string[];
  anchors: string[];
}

/** All the words of a map, as plain data. */
export interface Texts {
  /** The code of the map's own language. */
  lang: string;
  /** By key. */
  pages: Page[];
  /** Keys to file in the shards beside the words, with their bytes. */
  lists: [string, Uint8Array[]][];
}

export interface IndexedTexts {
  /** By a page's key: how many terms its title has. */
  titleTerms: Map<number, number>;
  usualLengths: Record<string, number[]>;
  shards: Uint8Array[];
  /** None where no page is in the language of the token vectors. */
  pageVectors: Uint8Array[];
}

export async function indexTexts({ lang, pages, lists }: Texts): Promise<IndexedTexts> {
  const values = [...lists];
  const titleTerms = new Map<number, number>();
  const records: [key: number, StoredRecord][] = [];
  const usualLengths: IndexedTexts['usualLengths'] = {};
  for (const [code, own] of Map.groupBy(pages, (page) => page.lang)) {
    const language = await loadLanguage(code);
    const allFields = own.map(({ fields }) => fields);
    const groups = new Set(own.map(({ group }) => group)).size;
    const postings = new Postings(language, groups, compoundSplitter(language, allFields));
    for (const page of own) {
      const { terms, record } = indexPage(page, postings);
      titleTerms.set(page.key, terms);
      records.push([page.key, record]);
    }
    usualLengths[code] = measureUsualLengths(allFields);
    const mark = markLanguage(code, lang);
    for (const [key, parts] of [...postings.encoded(), ...spellingLists(postings.words)])
      values.push([mark + key, parts]);
  }
  const english = pages.filter((page) => page.lang === TOKEN_LANGUAGE);
  const encoder = new TextEncoder();
  for (const [name, block] of Map.groupBy(records, ([key]) => KEYS.records(key)))
    values.push([name, [encoder.encode(JSON.stringify(Object.fromEntries(block)))]]);
  return {
    titleTerms,
    usualLengths,
    shards: [...packShards(values)],
    pageVectors: english.length > 0 ? await packPageVectors(english) : [],
  };
}

function indexPage(
  { key, group, fields, ids, anchors }: Page,
  postings: Postings,
): { terms: number; record: StoredRecord } {
  let place = 0;
  const addPlaced = (field: Field): void => {
    for (const text of fields[field]) place = postings.add(text, FIELDS.indexOf(field), place, TEXT_START - GAP) + GAP;
  };
  addPlaced('title');
  const terms = postings.countTerms();
  addPlaced('line');
  addPlaced('keywords');
  for (const field of ['draftedLine', 'name', 'ancestors', 'conditions', 'links'] as const)
    for (const text of fields[field]) postings.add(text, FIELDS.indexOf(field));
  place = TEXT_START;
  const sections = fields.text.map((text, section): [string, number] => {
    const start = place;
    place = postings.add(fields.headings[section] ?? '', FIELDS.indexOf('headings'), place, Infinity);
    place = postings.add(text, FIELDS.indexOf('text'), place + 1, Infinity) + GAP;
    return [anchors[section] ?? '', start];
  });
  const lengths = FIELDS.map((field) => packLength(measureField(fields[field])));
  postings.finishEntry(key, group, lengths);
  return { terms, record: sections.length < 2 || place - TEXT_START < LONG_PAGE ? { ids } : { ids, sections } };
}
