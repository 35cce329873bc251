import type { Corpus, MapNode } from '../model/corpus.ts';
import { findSourcePage } from '../model/editions.ts';
import type { Counterpart, Page } from '../model/format.ts';
import { memoize } from '../model/memoize.ts';
import type { Ages } from '../model/sources.ts';

/** Each section's text by its anchor. Links count by their words, since each version's lead to its own pages. */
const indexSections = memoize(
  ({ file }: MapNode) =>
    new Map(file?.sections.map(({ anchor, template }) => [anchor, template.replace(/(?<=\0[[!])\d+/g, '')])),
);

/** What a page says of its other editions. */
export function compileEditions(corpus: Corpus, node: MapNode, ages: Ages): Pick<Page, 'others' | 'behind'> {
  const others = node.others.flatMap((id): Counterpart[] => {
    const other = corpus.nodes.get(id);
    if (!other?.file || !other.edition) return [];
    return [
      {
        id,
        edition: other.edition.number,
        differs: other.lang === node.lang ? compareSections(node, other) : undefined,
      },
    ];
  });
  const source = findSourcePage(corpus, node);
  const [own, changed] = [node, source].map((one) => ages.get(one?.file?.path ?? '')?.changed);
  const behind = source && own && changed && changed > own ? { source: source.id, changed } : undefined;
  return { others: others.length > 0 ? others : undefined, behind };
}

export function compareSections(node: MapNode, other: MapNode): Counterpart['differs'] {
  const [own, theirs] = [indexSections(node), indexSections(other)];
  const differs = {
    changed: [...own].flatMap(([anchor, text]) => (theirs.has(anchor) && theirs.get(anchor) !== text ? anchor : [])),
    lacks: [...own.keys()].filter((anchor) => !theirs.has(anchor)),
    adds: [...theirs.keys()].filter((anchor) => !own.has(anchor)),
  };
  return Object.values(differs).some(({ length }) => length > 0) ? differs : undefined;
}
