import type { Inquiry } from '../inquiry.ts';
import { readTable } from '../narrow/cases.ts';
import type { Candidate } from './lexical.ts';
import { TUNING } from './tuning.ts';

const TABLES_READ = 6;

/**
 * A question that gives several facts of a decision table is more surely about it than its words alone show.
 * One fact proves little: a city is in many questions that are not about the hotel cap.
 */
export async function favourTables(inquiry: Inquiry, candidates: Candidate[]): Promise<Candidate[]> {
  const { index } = inquiry;
  const tables = candidates.filter(({ entry }) => index.shape.isInTable(entry)).slice(0, TABLES_READ);
  if (tables.length === 0) return candidates;
  const weighed = await Promise.all(
    candidates.map(async (candidate): Promise<Candidate> => {
      const row = tables.includes(candidate) ? await index.rowOf(candidate.entry) : undefined;
      const table = row && (await readTable(inquiry, row));
      const facts = table?.settled.length ?? 0;
      if (!table || facts === 0) return candidate;
      const { length } = table.family.axes;
      return {
        ...candidate,
        score: candidate.score * (1 + TUNING.fact * (facts > 1 && facts === length ? facts : facts - 0.5)),
        ...(facts === length && { settledAxes: facts }),
      };
    }),
  );
  return weighed.sort((a, b) => b.score - a.score);
}
