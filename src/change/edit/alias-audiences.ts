import type { Corpus, MapNode } from '../../model/corpus.ts';
import { keyOf, tidyId } from '../../model/id.ts';
import { memoize } from '../../model/memoize.ts';
import type { Workspace } from './workspace.ts';

/**
 * The deleted pages whose heirs have readers who could not see them. Links to those keep the old id, by which such
 * readers' builds know to remove them.
 */
export function findWiderHeirs(workspace: Workspace, before: Corpus, heirs: [id: string, heir: string][]): Set<string> {
  const wider = heirs.filter(([id, heir]) => {
    const gone = before.nodes.get(id);
    if (!gone || !usesAudiences(before)) return false;
    const readers = findReaders(workspace, before, gone, id);
    return workspace.corpus.nodes.get(heir)?.audience?.some((name) => !readers.includes(name));
  });
  return new Set(wider.map(([id]) => id));
}

const usesAudiences = memoize(({ nodes }: Corpus) => [...nodes.values()].some(({ audience }) => audience));

/** Keeps each alias that a move or deletion has left from the audiences that could not know of it before. */
export function restrictAliases(workspace: Workspace, before: Corpus): void {
  if (!usesAudiences(before)) return;
  for (const { id, file, audience = [], aliases } of workspace.corpus.nodes.values()) {
    const stated = file?.meta.alias_audiences ?? {};
    const added = aliases.flatMap((alias) => {
      const earlier = before.find(alias);
      const readers = earlier && earlier.id !== id ? findReaders(workspace, before, earlier, alias) : audience;
      return audience.every((name) => readers.includes(name)) ? [] : [[alias, readers] as const];
    });
    if (!file || added.length === 0) continue;
    workspace.editKeys(file.path, (keys) => keys.set('alias_audiences', { ...stated, ...Object.fromEntries(added) }));
  }
}

/** The audiences that knew a page by that name. */
function findReaders(
  { parse }: Workspace,
  { sources }: Corpus,
  { file, audience = [] }: MapNode,
  name: string,
): string[] {
  // A workspace's corpus holds drafts as if they were published.
  if (file && parse(file.path, sources.texts.get(file.path) ?? '').meta.draft) return [];
  const stated = Object.entries(file?.meta.alias_audiences ?? {}).find(
    ([alias]) => keyOf(tidyId(alias)) === keyOf(name),
  );
  return stated ? stated[1].map(keyOf).filter((reader) => audience.includes(reader)) : audience;
}
