import type { Corpus, MapNode } from '../model/corpus.ts';
import { childrenOf, walkSubtree } from './lines.ts';

/** The room for rows in one 8 KB reply of the server. A longer table comes in pages. */
export const REPLY_BYTES = 6800;

/** The marks and dates that a row has besides its id, title and line. */
const ROW_OVERHEAD = 25;

/** The rows that an area's table lists. A decision table shows its axes in place of its documents. */
export function listRows(corpus: Corpus, area: MapNode, flat = false): MapNode[] {
  const nodes = flat ? [...walkSubtree(corpus, area)].slice(1) : childrenOf(corpus, area);
  return nodes.filter((node) => !node.case);
}

/** An estimate, so that checking need not compile the map. */
export function bytesOfRows(rows: MapNode[]): number {
  return rows.reduce((sum, { id, title, line }) => sum + Buffer.byteLength(id + title + line) + ROW_OVERHEAD, 0);
}
