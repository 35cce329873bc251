import { TEXT_START } from '../../model/search-layout.ts';
import { loadLanguage } from '../../text/language.ts';
import { compoundSplitter } from './compounds.ts';
import { type Field, type Fields, weigher } from './fields.ts';
import { spellingLists } from './look-ups.ts';
import { Postings } from './postings.ts';
import { packShards } from './shards.ts';

/** Places left empty between two texts, so that the end of one is not near the start of the next. */
const GAP = 8;

/** All the words of a map, as plain data. */
export interface Texts {
  lang: string;
  /** One for each entry, in order. */
  pages: { group: number; fields: Fields }[];
  /** Keys to file in the shards beside the words, with their bytes. */
  lists: [string, Uint8Array[]][];
}

export interface IndexedPage {
  titleTerms: number;
  /** The place at which each section starts, and how many places they take in all. */
  starts: number[];
  length: number;
}

export interface IndexedTexts {
  groups: number;
  pages: IndexedPage[];
  shards: Uint8Array[];
}

export async function indexTexts({ lang, pages, lists }: Texts): Promise<IndexedTexts> {
  const language = await loadLanguage(lang);
  const groups = new Set(pages.map(({ group }) => group)).size;
  const allFields = pages.map(({ fields }) => fields);
  const weigh = weigher(allFields);
  const postings = new Postings(language, groups, compoundSplitter(language, allFields));
  const indexed = pages.map(({ fields, group }, number) => {
    const page = indexPage(fields, (field) => weigh(fields, field), postings);
    postings.finishEntry(number, group);
    return page;
  });
  const shards = [...packShards([...postings.encoded(), ...lists, ...spellingLists(postings.words)])];
  return { groups, pages: indexed, shards };
}

function indexPage(fields: Fields, weigh: (field: Field) => number, postings: Postings): IndexedPage {
  let place = 0;
  const addPlaced = (field: Field): void => {
    const weight = weigh(field);
    for (const text of fields[field]) place = postings.add(text, weight, place, TEXT_START - GAP) + GAP;
  };
  addPlaced('title');
  const titleTerms = postings.finishTitle();
  addPlaced('line');
  addPlaced('keywords');
  for (const field of ['draftedLine', 'name', 'ancestors', 'conditions', 'links'] as const) {
    const weight = weigh(field);
    for (const text of fields[field]) postings.add(text, weight);
  }
  place = TEXT_START;
  const [headingWeight, textWeight] = [weigh('headings'), weigh('text')];
  const starts = fields.text.map((text, section) => {
    const start = place;
    place = postings.add(fields.headings[section] ?? '', headingWeight, place, Infinity, true);
    place = postings.add(text, textWeight, place + 1, Infinity) + GAP;
    return start;
  });
  return { titleTerms, starts, length: place - TEXT_START };
}
