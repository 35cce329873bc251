import type { Inquiry } from '../inquiry.ts';
import { type Candidate, rankByWords } from './lexical.ts';
import { readQuery } from './query.ts';
import { splitQuestions } from './sentences.ts';
import { favourTables } from './tables.ts';
import { reorder } from './variety.ts';

const MOST_PARTS = 3;
const PLACES_EACH = 4;

/** With two questions in one, the pages about the first must not take every place from the second. Undefined when all lead to one page. */
export async function shareAmongParts(inquiry: Inquiry, ranking: Candidate[]): Promise<Candidate[] | undefined> {
  const { index, undated, within, evidence } = inquiry;
  const parts = splitQuestions(undated, index.language);
  const [top] = ranking;
  if (!top || parts.length < 2 || parts.length > MOST_PARTS) return undefined;
  const { timed } = (await inquiry.byWords()).query;
  const lists = await Promise.all(
    parts.map(async (part) => {
      const query = { ...(await readQuery(index, part, [])), timed };
      return favourTables({ ...inquiry, undated: part }, rankByWords(index, query, within).candidates);
    }),
  );
  const listGroup = ({ entry }: Candidate): number | undefined => index.tree.group[entry];
  if (lists.every(([first]) => !first || listGroup(first) === listGroup(top))) return undefined;
  const turns = Array.from({ length: PLACES_EACH }, (_, place) => lists.flatMap((list) => list[place] ?? [])).flat();
  const order = [top, ...turns.slice(0, parts.length), ...ranking.slice(1, 2), ...turns, ...ranking];
  const distinct = order.filter(
    (candidate, at) => order.findIndex((other) => listGroup(other) === listGroup(candidate)) === at,
  );
  evidence.push(`ranked: the shortlist is shared among ${parts.length} questions`);
  return reorder(distinct, ranking);
}
