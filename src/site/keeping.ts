import { Traces } from '../compile/traces.ts';
import { answerFromMap } from '../compile/watch-map.ts';
import { findMarks, markData } from '../corpus/marks.ts';
import type { Output } from '../emit/files.ts';
import type { MapNode } from '../model/corpus.ts';
import { ROOT_ID } from '../model/id.ts';
import { memoize } from '../model/memoize.ts';
import { recall } from '../model/shelf.ts';
import { pageFile } from './routes.ts';
import type { Site } from './site.ts';
import type { Tree } from './view/tree.ts';
import { ANYTHING, SHARED, watchSite } from './watch-site.ts';

/** Decides which pages stay as the last build drew them. */
export interface Keeper {
  /** Gives a page the site, and notes what the page reads of it. */
  watch(site: Site, node: MapNode): Site;
  /** Comes before the rest, with the head of any page, which shows what scripts and styles the bundler has made. */
  start(head: string): void;
  /** Carries the node's page over, if nothing that it read has changed. */
  keep(node: MapNode): boolean;
  /** The key of a page that has been drawn. */
  findKey(file: string): string | undefined;
}

/** Nothing where no page can be kept: a team's own components may read anything, the clock included. */
export function createKeeper(site: Site, output: Output): Keeper | undefined {
  const { corpus, map } = site;
  const shelf = corpus.shelves?.<string>('drawings');
  if (!shelf || site.brand.components.size > 0) return undefined;
  const marks = findMarks(corpus);
  const places = corpus.shelves?.<string>('places');
  const markTree = memoize(({ roots }: Tree) =>
    markData(
      JSON.stringify(roots, (key, value) =>
        key === 'parent' ? undefined : key === 'id' ? [value, corpus.nodes.get(value)?.period] : value,
      ),
    ),
  );
  let frame = '';
  const answerOfNode: Record<string, (node: MapNode) => unknown> = {
    node: marks.node,
    row: ({ id }) => site.row(id),
    body: ({ id }) => site.summary(id).mark,
    backlinks: ({ id }) => [...(site.backlinks.get(id) ?? [])],
    place: (node) => {
      const tree = site.treeFor(node);
      // One that the tree lacks stands under its folders.
      const usable = tree.places.has(node.id) ? places : undefined;
      return recall(
        usable,
        () => `${frame} ${tree.name} ${markTree(tree)} ${node.id}`,
        () => markData(site.place(node.id)),
      );
    },
  };
  const answers: Record<string, (name: string) => unknown> = {
    frame: () => frame,
    address: (id) => site.href(id),
    hue: (key) => site.hues.get(key),
    topic: (key) => [site.topics.get(key)?.id, site.topics.get(key)?.name],
    manifest: (field) => answerFromMap(map, new Map(), 'manifest', field),
  };
  const traces = new Traces(shelf, (kind, name) => {
    const node = corpus.nodes.get(name);
    if (kind in answerOfNode) return node && answerOfNode[kind]?.(node);
    return (answers[kind] ?? (() => crypto.randomUUID()))(name);
  });
  return {
    start(head) {
      const homes = [undefined, ...corpus.editions].map(site.home);
      const shared = SHARED.map((field) => site[field]);
      const editUrl = site.repository.editUrl({ ...site.node(ROOT_ID), file: { path: '' } } as MapNode);
      frame = markData([site.codeMark(), marks.frame, head, shared, homes, editUrl, map.manifest.url]);
    },
    watch(own, node) {
      const note = traces.watch(pageFile(node));
      for (const question of ['frame ', `node ${node.id}`]) note(question);
      // The front page shows the whole map, or another node's page.
      if (node.id === site.front) note(ANYTHING);
      return watchSite(own, note);
    },
    keep(node) {
      const key = traces.findKey(pageFile(node));
      return key !== undefined && output.keep(pageFile(node), key);
    },
    findKey: (file) => traces.findKey(file),
  };
}
