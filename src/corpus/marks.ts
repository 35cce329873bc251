/* A mark is a hash that changes whenever what it stands for does. The keys of what is cached are made of them. */
import { sourceHash } from '../markdown/file.ts';
import type { Corpus, MapNode } from '../model/corpus.ts';
import { memoize } from '../model/memoize.ts';
import type { ParsedFile } from '../model/parsed-file.ts';

export function markData(data: unknown): string {
  return sourceHash(JSON.stringify(data ?? null));
}

export interface Marks {
  /** The settings and the editions. Every other mark includes this one. */
  frame: string;
  /** All of a node: its file, its sections, where its links lead, its place among look-alikes. */
  node(node: MapNode): string;
  /** A node, and the areas above it. */
  lineage(node: MapNode): string;
  /** A node, and all that its table leads to. */
  branch(node: MapNode): string;
}

export const findMarks: (corpus: Corpus) => Marks = memoize(({ settings, editions, audience, nodes }: Corpus) => {
  const frame = markData([settings, audience, editions.map((edition) => ({ ...edition, documents: 0 }))]);
  const markChain = memoize<object, string>(markData);
  const find = (id: string): MapNode => nodes.get(id) as MapNode;
  const marks: Marks = {
    frame,
    // The sections follow from the file, the targets and the settings.
    node: memoize(({ file, sections: _, chain, edition, ...rest }: MapNode) =>
      markData([frame, file && describeFile(file), chain && markChain(chain), edition?.number, rest]),
    ),
    lineage: memoize((node: MapNode) =>
      node.parent === undefined ? marks.node(node) : marks.node(node) + marks.lineage(find(node.parent)),
    ),
    branch: memoize((node: MapNode) =>
      node.listed.length === 0
        ? marks.node(node)
        : markData([marks.node(node), node.listed.map(find).map(marks.branch)]),
    ),
  };
  return marks;
});

/** A file that keeps its tree owes something to an include, a plugin or an audience, so its source does not tell all. */
function describeFile(file: ParsedFile): unknown {
  return file.tree ? { ...file, tree: undefined, body: undefined } : [file.path, file.hash];
}
