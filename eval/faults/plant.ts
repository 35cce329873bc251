import { parseDocument } from 'yaml';
import { childrenOf, splitClauses, writtenNodes } from '../../src/check/lines.ts';
import type { Corpus, MapNode } from '../../src/model/corpus.ts';
import type { Random } from '../random.ts';

export const FAULT_KINDS = ['swapped', 'number', 'dropped', 'foreign'] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];

/** One fault: new clauses for one line, or for the two that were swapped. */
export interface Fault {
  kind: FaultKind;
  what: string;
  lines: [node: MapNode, clauses: string[]][];
}

/** Every fault of each kind that the map has room for. None is chosen by how easy it is to catch. */
export function listFaults(corpus: Corpus, random: Random): Fault[] {
  const written = writtenNodes(corpus).filter(({ lineSource }) => lineSource === 'use_when');
  const areas = written.filter(({ kind }) => kind === 'area');
  const pick = <T>(items: T[]): T | undefined => random.pick(items);

  const swapped = written.flatMap((node): Fault[] => {
    const siblings = childrenOf(corpus, corpus.nodes.get(node.parent ?? '') as MapNode);
    const other = pick(
      siblings.filter((row) => row.kind === node.kind && row.lineSource === 'use_when' && row.line !== node.line),
    );
    if (!other) return [];
    return [
      {
        kind: 'swapped',
        what: `${node.id} with ${other.id}`,
        lines: [
          [node, other.clauses],
          [other, node.clauses],
        ],
      },
    ];
  });

  const number = written.flatMap((node): Fault[] => {
    const found = pick([...node.line.matchAll(/\d+/g)]);
    if (!found) return [];
    // A near number, as a stale line would have: harder than a random one, which no text would hold.
    const step = random.between(1, 5);
    const changed = String(Number(found[0]) + step).padStart(found[0].length, '0');
    const line = node.line.slice(0, found.index) + changed + node.line.slice(found.index + found[0].length);
    return [{ kind: 'number', what: `${node.id}: ${found[0]} to ${changed}`, lines: [[node, [line]]] }];
  });

  const dropped = areas.flatMap((area) => {
    const clauses = splitClauses(area);
    if (clauses.length < 2) return [];
    return clauses.map(
      (clause, index): Fault => ({
        kind: 'dropped',
        what: `${area.id}: ${clause}`,
        lines: [[area, clauses.toSpliced(index, 1)]],
      }),
    );
  });

  const foreign = areas.flatMap((area): Fault[] => {
    const unrelated = areas.filter(({ id }) => !`${id}/`.startsWith(`${area.id}/`) && !area.id.startsWith(`${id}/`));
    const clause = pick(unrelated.flatMap(splitClauses));
    return clause
      ? [{ kind: 'foreign', what: `${area.id}: ${clause}`, lines: [[area, [...splitClauses(area), clause]]] }]
      : [];
  });
  return [...swapped, ...number, ...dropped, ...foreign];
}

/** The map's files with the fault written into their front matter, as a careless edit would leave them. */
export function textsWith(corpus: Corpus, { lines }: Fault): Map<string, string> {
  const texts = new Map(corpus.sources.texts);
  for (const [{ file }, clauses] of lines) {
    if (!file) continue;
    const frontMatter = parseDocument(/^\s*---.*\n([\s\S]*?)^---/m.exec(texts.get(file.path) ?? '')?.[1] ?? '', {
      schema: 'failsafe',
    });
    frontMatter.set('use_when', clauses);
    texts.set(file.path, `---\n${frontMatter}---\n${file.body}`);
  }
  return texts;
}
