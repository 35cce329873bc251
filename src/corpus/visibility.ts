import { ancestorsOf, keyOf, stemOf, tidyId } from '../model/id.ts';
import type { Sources } from '../model/sources.ts';
import type { Audiences } from './audiences.ts';
import type { Entry } from './entries.ts';

/** What one build holds. Without an audience it leaves out drafts, and hides nothing else. */
export interface Visibility {
  audience?: string;
  /** Pages that this build leaves out. An area whose own page is among them may still stand, bare, for what it holds. */
  withheld: Map<Entry, 'draft' | 'audience'>;
  /** Every entry that is a node of this build. */
  published: Set<Entry>;
  /** A page, image or attachment, by its path. */
  hidesFile(path: string): boolean;
  /** A path or id that is excluded, or lies in a hidden area, whether or not anything is there. */
  hidesPlace(path: string): boolean;
  /** An earlier id that its page keeps for other audiences only. */
  hidesAlias(name: string): boolean;
}

/** Decides what a build holds, before any line is drafted or anything is indexed. */
export function decideVisibility(
  entries: Entry[],
  audiences: Audiences,
  sources: Sources,
  audience: string | undefined,
): Visibility {
  const lacksAudience = (names: string[] = []): boolean =>
    audience !== undefined && !names.map(keyOf).includes(keyOf(audience));
  const withheld: Visibility['withheld'] = new Map();
  const published = new Set(entries.slice(0, 1));
  for (const entry of entries) {
    if (entry.file?.meta.draft) withheld.set(entry, 'draft');
    else if (lacksAudience(audiences.ofPage(entry))) withheld.set(entry, 'audience');
    else if (entry.file) {
      for (let above: Entry | undefined = entry; above; above = above.parent) published.add(above);
    }
  }
  if (audience === undefined) {
    return { withheld, published, hidesFile: () => false, hidesPlace: () => false, hidesAlias: () => false };
  }

  const leftOut = new Set([...(sources.leftOut?.keys() ?? [])].map((path) => keyOf(stemOf(path))));
  const hiddenIds = new Set(entries.filter((entry) => !published.has(entry)).map(({ id }) => keyOf(id)));
  const publishedIds = new Set([...published].map(({ id }) => keyOf(id)));
  // A draft claims no alias, so a link by one leads nowhere, and may still say the draft's title.
  const aliasesIn = (drafts: boolean): Set<string> =>
    new Set(
      entries
        .flatMap(({ file }) =>
          file && Boolean(file.meta.draft) === drafts
            ? [...(file.meta.aliases ?? []), ...(file.meta.redirect_from ?? [])]
            : [],
        )
        .map((alias) => keyOf(tidyId(alias))),
    );
  const claimed = aliasesIn(false);
  for (const alias of aliasesIn(true)) if (!claimed.has(alias) && !publishedIds.has(alias)) hiddenIds.add(alias);
  const hiddenFiles = new Set([
    ...[...withheld.keys()].flatMap(({ file }) => file?.path ?? []),
    ...sources.assets.filter((path) => lacksAudience(audiences.ofAsset(path) ?? [audience])),
  ]);
  const hiddenAliases = new Set(
    entries
      .flatMap(({ file }) => Object.entries(file?.meta.alias_audiences ?? {}))
      .flatMap(([alias, names]) => (lacksAudience(names) ? keyOf(tidyId(alias)) : [])),
  );
  return {
    audience,
    withheld,
    published,
    hidesFile: (path) =>
      hiddenFiles.has(path) || [...ancestorsOf(path), path].some((step) => sources.leftOut?.has(step)),
    hidesPlace(path) {
      const key = keyOf(tidyId(path).replace(/\.html?$/i, ''));
      return [...ancestorsOf(key), key].some(
        (step) => hiddenIds.has(step) || (leftOut.has(step) && !publishedIds.has(step)),
      );
    },
    hidesAlias(name) {
      const key = keyOf(tidyId(name));
      return hiddenAliases.has(key) && !publishedIds.has(key);
    },
  };
}
