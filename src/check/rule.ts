import { positionKey } from '../markdown/front-matter/positions.ts';
import type { Corpus, MapNode } from '../model/corpus.ts';
import { type Diagnostic, FILE_START, type Position, type Severity } from '../model/diagnostic.ts';

/** What a rule reports. Its severity is the rule's, unless it states one. */
export type Finding = Omit<Diagnostic, 'rule' | 'severity'> & { severity?: Severity };

/** A file that cannot be shown as it is: `shown` describes it in the docs, and the test writes the real thing. */
export type SpecialFile = { shown: string } & ({ content: () => string | Uint8Array } | { linkTo: string });

/** A small content folder, by path. */
export type Example = Record<string, string | SpecialFile>;

export interface Rule {
  name: string;
  /** The severity of a finding that states none. */
  severity: Severity;
  /** Its errors would lose a page, leak one or break a promise of the map, so no setting or waiver lowers them. */
  locked?: true;
  /** What it finds, in a sentence. */
  finds: string;
  /** Why that does harm. */
  reason: string;
  /** The next step when there are too many findings to list. */
  advice?: string;
  /** The rule must fire on this folder. It is both a test and the entry in the docs. */
  bad: Example;
  /** The files that mend `bad`, laid over it. `null` removes one. The rule must then be silent. */
  good: Record<string, Example[string] | null>;
  /** Absent for a rule whose findings arise while the folder is read, and so are in `corpus.problems`. */
  check?: (corpus: Corpus) => Iterable<Finding> | Promise<Iterable<Finding>>;
}

export type Place = Position & { file: string };

/** Where the first of these front-matter keys stands. An area with no page is reported at its folder. */
export function locateKey(node: MapNode, ...keys: string[]): Place {
  const { line, column } =
    keys.map((key) => node.file?.positions[positionKey(key.split('.'))]).find(Boolean) ?? FILE_START;
  return { file: node.file?.path ?? (node.parent === undefined ? '.' : node.id), line, column };
}

/** A finding about a node's line, at the key that states it. */
export function reportLine(node: MapNode, message: string, hint: string): Finding {
  return { ...locateKey(node, node.lineSource), message, hint };
}
