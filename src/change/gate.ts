import type { Corpus, MapNode } from '../model/corpus.ts';
import { compareIds, keyOf, nameOf, parentOf, ROOT_ID, tidyId } from '../model/id.ts';
import { findRevision, successorsIn } from '../query/lineage.ts';

/** What the gate knows of a node: its row. */
export interface Entry {
  id: string;
  title: string;
  line: string;
  /** Someone wrote the line; the compiler did not draft it. */
  written: boolean;
  /** The ids of the revisions that replace it. */
  successors?: string[];
}

/** Every row of a map, by id, in the order of the tables. */
export type Outline = Map<string, Entry>;

/** Earlier ids, and the ids that those nodes have now. */
export type Moves = Map<string, string>;

export interface RowChange {
  kind: 'added' | 'removed' | 'moved' | 'retitled' | 'reworded';
  /** As it is now, or as it was for a row that is gone. */
  id: string;
  /** The earlier id, title or line. */
  from?: string;
  to?: string;
}

export interface TableChange {
  id: string;
  /** The line above the table, as it is now. */
  line: string;
  /** Only `undecided` fails. A line that is drafted, and hop 0, which has none, need no decision. */
  decision: 'undecided' | 'kept' | 'rewritten' | 'drafted' | 'backbone';
  changes: RowChange[];
  before: Entry[];
  after: Entry[];
}

export interface Gate {
  rows: RowChange[];
  /** The changed tables of areas that were there before and still are, deepest first. */
  tables: TableChange[];
  undecided: string[];
  /** Ids that were kept, but whose line needed no keeping. */
  needless: string[];
}

export function makeOutline(corpus: Corpus): Outline {
  return new Map(Array.from(corpus.nodes, ([id, node]) => [id, entryFor(node)]));
}

export function entryFor({ id, title, line, lineSource, chain }: MapNode): Entry {
  const own = findRevision(chain, id);
  const successors = chain && own && successorsIn(chain, own).flatMap((later) => later.id ?? []);
  return { id, title, line, written: lineSource !== 'drafted', ...(successors && { successors }) };
}

/** Finds the tables that differ between two maps, and what became of the line above each. */
export function runGate(before: Outline, after: Outline, moves: Moves, keeps: Iterable<string>): Gate {
  const currentId = (id: string): string => moves.get(id) ?? id;
  const earlier = new Map([...before.values()].map((entry) => [currentId(entry.id), entry]));
  const rows: RowChange[] = [];
  const touched: { table: string; change: RowChange }[] = [];
  const record = (change: RowChange, ...tables: string[]): void => {
    rows.push(change);
    for (const table of new Set(tables)) touched.push({ table, change });
  };
  for (const { id, title, line, written, successors = [] } of after.values()) {
    const table = parentOf(id);
    if (table === undefined) continue;
    const old = earlier.get(id);
    if (!old) {
      // A revision that keeps an earlier row's text gives the table nothing that it did not have.
      const isKept = successors
        .map((later) => earlier.get(later))
        .some((was) => was?.title === title && (was.line === line || !written));
      record({ kind: 'added', id }, ...(isKept ? [] : [table]));
      continue;
    }
    // A row that only travelled with its area is still where it was in that area's table.
    const oldTable = currentId(parentOf(old.id) ?? ROOT_ID);
    if (oldTable !== table || nameOf(old.id) !== nameOf(id))
      record({ kind: 'moved', id, from: old.id }, oldTable, table);
    if (old.title !== title) record({ kind: 'retitled', id, from: old.title, to: title }, table);
    if (old.line !== line && (old.written || written))
      record({ kind: 'reworded', id, from: old.line, to: line }, table);
  }
  for (const [now, { id }] of earlier) {
    if (!after.has(now)) record({ kind: 'removed', id }, currentId(parentOf(id) ?? ROOT_ID));
  }

  // A comma parts several ids, unless it belongs to one.
  const named = [...keeps].flatMap((id) =>
    after.has(id) || before.has(id) ? id : id.split(/\s*,\s*/).filter(Boolean),
  );
  const kept = new Map(named.map((id) => [keyOf(tidyId(id)), id]));
  const [tablesBefore, tablesAfter] = [groupByTable(before), groupByTable(after)];
  const tables = [...Map.groupBy(touched, ({ table }) => table)].flatMap(([id, group]): TableChange[] => {
    const changes = group.map(({ change }) => change);
    const [old, now] = [earlier.get(id), after.get(id)];
    if (!old || !now) return [];
    let decision = judgeLine(old, now);
    if (decision === 'undecided' && [id, old.id].filter((name) => kept.delete(keyOf(name))).length > 0)
      decision = 'kept';
    const [rowsBefore = [], rowsAfter = []] = [tablesBefore.get(old.id), tablesAfter.get(id)];
    return [{ id, line: now.line, decision, changes, before: rowsBefore, after: rowsAfter }];
  });
  tables.sort((a, b) => depthOf(b.id) - depthOf(a.id) || compareIds(a.id, b.id));
  const undecided = tables.filter(({ decision }) => decision === 'undecided').map(({ id }) => id);
  return { rows, tables, undecided, needless: [...kept.values()] };
}

function judgeLine(old: Entry, now: Entry): TableChange['decision'] {
  if (now.id === ROOT_ID) return 'backbone';
  if (!now.written) return 'drafted';
  return old.written && old.line === now.line ? 'undecided' : 'rewritten';
}

function groupByTable(outline: Outline): Map<string | undefined, Entry[]> {
  return Map.groupBy(outline.values(), ({ id }) => parentOf(id));
}

function depthOf(id: string): number {
  return id === ROOT_ID ? 0 : id.split('/').length;
}
