import type { Corpus, MapNode } from '../../model/corpus.ts';
import { isWritten, walkSubtree } from '../lines.ts';
import type { Term, Vocabulary } from './vocabulary.ts';

/** How one row's page, and all beneath it, use a term. */
export interface Use {
  row: MapNode;
  /** In the text, titles included. */
  count: number;
  inTitle: boolean;
  /** In the row's line or keywords. */
  inOwnLine: boolean;
  /** In the title or line of something beneath the row. */
  inRowsBeneath: boolean;
}

/** A term that more rows than this use tells none of them apart. Dropping it keeps the work linear. */
const MOST_ROWS = 100;

export interface Evidence {
  /** Empty for a term that no row uses, and absent for one that too many use. */
  usesOf(term: Term): Use[] | undefined;
  /** The terms in the text of a row and all beneath it. */
  lengthOf(row: MapNode): number;
}

/** Reads once through what lies behind some rows, noting where each of the given terms is used. */
export function findEvidence(corpus: Corpus, vocabulary: Vocabulary, rows: MapNode[], terms: Iterable<Term>): Evidence {
  const wanted = [...new Set(terms)];
  const lists = wanted.map((): Use[] => []);
  const slots = slotsFor(vocabulary);
  for (const [index, term] of wanted.entries()) slots[term] = index + 1;
  const measureUse = (term: Term, row: MapNode): Use => {
    const list = lists[(slots[term] as number) - 1] as Use[];
    const last = list[list.length - 1];
    if (last?.row === row) return last;
    const use = { row, count: 0, inTitle: false, inOwnLine: false, inRowsBeneath: false };
    if (list.push(use) > MOST_ROWS) slots[term] = 0;
    return use;
  };
  const mark = (text: string, row: MapNode, where: 'inTitle' | 'inOwnLine' | 'inRowsBeneath'): void => {
    for (const term of vocabulary.termsOf(text)) if (slots[term]) measureUse(term, row)[where] = true;
  };
  const lengths = new Map<MapNode, number>();
  for (const row of rows) {
    let length = 0;
    for (const node of walkSubtree(corpus, row)) {
      const text = vocabulary.textOf(node);
      for (let index = 0; index < text.length; index++) {
        if (slots[text[index] as Term]) measureUse(text[index] as Term, row).count++;
      }
      length += text.length;
      mark(node.title, row, node === row ? 'inTitle' : 'inRowsBeneath');
      const where = node === row ? 'inOwnLine' : 'inRowsBeneath';
      if (isWritten(node)) mark(node.line, row, where);
      for (const keyword of node.file?.meta.keywords ?? []) mark(keyword, row, where);
    }
    lengths.set(row, length);
  }
  const uses = new Map(wanted.map((term, index) => [term, slots[term] ? lists[index] : undefined]));
  for (const term of wanted) slots[term] = 0;
  return { usesOf: (term) => uses.get(term), lengthOf: (row) => lengths.get(row) ?? 0 };
}

let scratch = new Int32Array();

/** Zeroes, one for each term. Every caller leaves it so, since a fresh array for each table would cost more than the reading. */
function slotsFor(vocabulary: Vocabulary): Int32Array {
  if (scratch.length < vocabulary.size) scratch = new Int32Array(vocabulary.size * 2);
  return scratch;
}
