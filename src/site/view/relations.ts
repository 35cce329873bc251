import GithubSlugger from 'github-slugger';
import { compileTopics } from '../../compile/topics.ts';
import type { Corpus } from '../../model/corpus.ts';
import { keyOf, ROOT_ID, TOPICS_ID } from '../../model/id.ts';

export interface Topic {
  /** The id of its page. */
  id: string;
  name: string;
  pages: string[];
}

/** How nodes stand to each other, so that drawing a page takes look-ups only. */
export interface Relations {
  /** The id of the page at the site's root. */
  front: string;

  backlinks: Map<string, Set<string>>;
  /** By `keyOf` the name, in order. */
  topics: Map<string, Topic>;
  /** Each top-level area has a colour, which all its pages carry in every edition. By their keys. */
  hues: Map<string, number>;
}

/** Degrees round the colour wheel from the accent, ordered so that neighbours differ most. */
const HUES = [0, 230, 87, 165, 40, 263, 125, 203, 325, 63];

export function findRelations(corpus: Corpus): Relations {
  const areas = corpus.nodes.get(ROOT_ID)?.listed.filter((id) => corpus.nodes.get(id)?.kind === 'area') ?? [];
  const listKeys = (id: string): string[] => {
    const { key = id, listed = [] } = corpus.nodes.get(id) ?? {};
    return [key, ...listed.flatMap(listKeys)];
  };
  return {
    front: [...corpus.nodes.values()].findLast(({ address }) => address === ROOT_ID)?.id ?? ROOT_ID,

    backlinks: findBacklinks(corpus),
    topics: findTopics(corpus),
    hues: new Map(areas.flatMap((id, index) => listKeys(id).map((key) => [key, HUES[index % HUES.length] as number]))),
  };
}

function findBacklinks({ nodes }: Corpus): Map<string, Set<string>> {
  const backlinks = new Map<string, Set<string>>();
  for (const { id: from, targets, handOffs, sources } of nodes.values()) {
    const linked = targets.filter((target) => target.kind === 'node');
    for (const { id } of [...linked, ...handOffs.map(({ go }) => go), ...sources]) {
      if (id && id !== from) backlinks.set(id, (backlinks.get(id) ?? new Set<string>()).add(from));
    }
  }
  return backlinks;
}

function findTopics(corpus: Corpus): Map<string, Topic> {
  const slugger = new GithubSlugger();
  return new Map(
    compileTopics(corpus).topics.map(({ name, pages }) => {
      const slug = slugger.slug(/[\p{L}\p{N}]/u.test(name.slice(0, 50)) ? name.slice(0, 50) : 'topic');
      return [keyOf(name), { id: `${TOPICS_ID}/${slug}`, name, pages: pages.map(({ id }) => id) }];
    }),
  );
}
