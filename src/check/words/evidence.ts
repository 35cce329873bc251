import type { Corpus, MapNode } from '../../model/corpus.ts';
import { isWritten, subtreeOf } from '../lines.ts';
import type { Term, Vocabulary } from './vocabulary.ts';

/** How one row's page, and all beneath it, use a term. */
export interface Use {
  row: MapNode;
  /** In the text, titles included. */
  count: number;
  inTitle: boolean;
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
export function evidenceOf(corpus: Corpus, vocabulary: Vocabulary, rows: MapNode[], terms: Iterable<Term>): Evidence {
  const uses = new Map([...terms].map((term): [Term, Use[]] => [term, []]));
  const lengths = new Map<MapNode, number>();
  for (const row of rows) {
    const note = (found: Iterable<Term>, mark?: 'inTitle' | 'inOwnLine' | 'inRowsBeneath'): void => {
      for (const term of found) {
        const list = uses.get(term);
        if (!list) continue;
        let use = list[list.length - 1];
        if (use?.row !== row) {
          use = { row, count: 0, inTitle: false, inOwnLine: false, inRowsBeneath: false };
          if (list.push(use) > MOST_ROWS) uses.delete(term);
        }
        if (mark) use[mark] = true;
        else use.count++;
      }
    };
    let length = 0;
    for (const node of subtreeOf(corpus, row)) {
      note(vocabulary.textOf(node));
      length += vocabulary.textOf(node).length;
      note(vocabulary.termsOf(node.title), node === row ? 'inTitle' : 'inRowsBeneath');
      if (isWritten(node)) note(vocabulary.termsOf(node.line), node === row ? 'inOwnLine' : 'inRowsBeneath');
    }
    lengths.set(row, length);
  }
  return { usesOf: (term) => uses.get(term), lengthOf: (row) => lengths.get(row) ?? 0 };
}
