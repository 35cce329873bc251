import type { SearchIndex } from '../index/search-index.ts';
import type { Inquiry } from '../inquiry.ts';
import { readTable } from '../narrow/cases.ts';
import type { Candidate } from './lexical.ts';
import type { QueryTerm } from './query.ts';
import { TUNING } from './tuning.ts';

const TABLES_READ = 6;

/**
 * A question that gives several facts of a decision table is more surely about it than its words alone show.
 * One fact proves less: a city is in many questions that are not about the hotel cap.
 */
export async function favourTables(inquiry: Inquiry, candidates: Candidate[]): Promise<Candidate[]> {
  const { index } = inquiry;
  const tables = candidates.filter(({ entry }) => index.tree.isInTable(entry)).slice(0, TABLES_READ);
  if (tables.length === 0) return candidates;
  const { query } = await inquiry.byWords();
  const weighed = await Promise.all(
    candidates.map(async (candidate): Promise<Candidate> => {
      const row = tables.includes(candidate) ? await index.readRow(candidate.entry) : undefined;
      const table = row && (await readTable(inquiry, row));
      // What is known of the asker says nothing of what the question is about.
      const facts = table?.settled.filter(({ words }) => words !== '').length ?? 0;
      if (!table || facts === 0) return candidate;
      const { length } = table.family.axes;
      const spent = index.language.terms(table.settled.map(({ words }) => words).join(' '));
      const rest = query.terms.filter(
        ({ word, stop, extra }) => !stop && !extra && !spent.includes(index.language.stem(word)),
      );
      if (isAboutAnother(index, rest, candidate, candidates, facts === length)) {
        return { ...candidate, score: candidate.score * TUNING.passingFacts };
      }
      return {
        ...candidate,
        score: candidate.score * (1 + TUNING.fact * (facts > 1 && facts === length ? facts : facts - 0.5)),
        ...(facts === length && { settledAxes: facts }),
      };
    }),
  );
  return weighed.sort((a, b) => b.score - a.score);
}

/**
 * "A visa for Tokyo, as an intern" gives two facts of the hotel table in passing: its subject is another page's title.
 * Where it gives all of the facts, it must name that title whole.
 */
function isAboutAnother(
  { tree }: SearchIndex,
  rest: QueryTerm[],
  { entry }: Candidate,
  candidates: Candidate[],
  isSettled: boolean,
): boolean {
  const area = tree.tableArea.get(entry) ?? entry;
  const lacking = rest.filter(({ postings }) => !postings?.weightIn(entry) && !postings?.weightIn(area));
  const weightOf = (terms: QueryTerm[]): number => terms.reduce((sum, { weight }) => sum + weight, 0);
  return candidates.slice(0, 3).some((other) => {
    const titled = lacking.filter(({ postings }) => postings?.isInTitle(other.entry));
    return (
      titled.length >= (tree.titleTerms[other.entry] || 1) || (!isSettled && weightOf(titled) > weightOf(rest) / 2)
    );
  });
}
