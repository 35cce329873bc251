import type { Period } from '../../src/model/format.ts';
import { ancestorsOf, ROOT_ID } from '../../src/model/id.ts';
import type { PublishedMap } from '../../src/query/map.ts';

/** A page as a retriever gets it: all that its author wrote, legends and revision notes like any other. */
export interface Retrievable {
  id: string;
  title: string;
  /** Its written line and its keywords. A drafted line only repeats the text, so it is left out. */
  line: string;
  ancestors: string[];
  sections: { heading: string; text: string }[];
  period?: Period;
}

export interface Hit {
  document: Retrievable;
  score: number;
  /** The part of the document that fitted best, where the retriever reads in parts. */
  passage?: string;
}

/** Ranks the documents that `admits` lets through, best first. */
export interface Retriever {
  about: string;
  search(query: string, admits: (document: Retrievable) => boolean): Promise<Hit[]>;
}

export async function listDocuments(map: PublishedMap): Promise<Retrievable[]> {
  const rows = (await map.rows()).filter(({ id }) => id !== ROOT_ID).sort((a, b) => (a.id < b.id ? -1 : 1));
  const titles = new Map(rows.map(({ id, title }) => [id, title]));
  const documents: Retrievable[] = [];
  for (const row of rows) {
    const page = row.page ? await map.page(row) : undefined;
    if (!page) continue;
    const sections = page.sections
      .map(({ heading, text }) => ({ heading, text: text.replace(/\]\([^()\s]*\)/g, ']').trim() }))
      .filter(({ heading, text }) => heading || text);
    // An area's page with no text is only a label, and would crowd out the documents beneath it.
    if (row.kind === 'area' && sections.length === 0) continue;
    documents.push({
      id: row.id,
      title: row.title,
      line: [row.drafted ? '' : row.line, ...page.keywords].filter(Boolean).join('; '),
      ancestors: ancestorsOf(row.id).map((id) => titles.get(id) ?? ''),
      sections,
      period: row.period,
    });
  }
  return documents;
}

/** Revisions often tie, and then the newest is the better guess. */
export function bestFirst(hits: Hit[]): Hit[] {
  const since = ({ document }: Hit): string => document.period?.from ?? '';
  return hits.sort((a, b) => b.score - a.score || Number(since(b) > since(a)) - Number(since(b) < since(a)));
}
