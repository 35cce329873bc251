import type { Chain, Revision } from '../model/format.ts';
import { memoize } from '../model/memoize.ts';

/** A page names this many revisions on either side of its own, so that a chain costs in step with its length. */
const NEARBY = 10;

const linksIn = memoize((chain: Chain) => {
  const { revisions } = chain;
  const links = {
    byId: new Map(revisions.map((revision) => [revision.id, revision])),
    places: new Map(revisions.map((revision, place) => [revision, place])),
    predecessors: new Map(revisions.map((revision) => [revision, [] as Revision[]])),
  };
  for (const revision of revisions)
    for (const later of successorsIn(chain, revision)) links.predecessors.get(later)?.push(revision);
  return links;
});

export function findRevision(chain: Chain | undefined, id: string): Revision | undefined {
  return chain && linksIn(chain).byId.get(id);
}

export function predecessorsIn(chain: Chain, revision: Revision): Revision[] {
  return linksIn(chain).predecessors.get(revision) ?? [];
}

export function successorsIn({ revisions }: Chain, { successors }: Revision): Revision[] {
  return successors.flatMap(({ index }) => revisions[index] ?? []);
}

/** The revisions that repeated steps lead to from `starts`, oldest first. With `most`, only the nearest. */
export function follow(
  chain: Chain,
  starts: Revision[],
  step: (chain: Chain, revision: Revision) => Revision[],
  most: number = Infinity,
): Revision[] {
  const reached = new Set(starts);
  for (const revision of reached) {
    if (reached.size - starts.length >= most) break;
    for (const next of step(chain, revision)) reached.add(next);
  }
  const { places } = linksIn(chain);
  return [...reached].slice(starts.length).sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0));
}

/** A revision with what led to it and what follows from it, oldest first. The other branches of a fork are left out. */
export function listLineage(chain: Chain, id: string, most?: number): Revision[] {
  const own = findRevision(chain, id);
  if (!own) return [];
  return [...follow(chain, [own], predecessorsIn, most), own, ...follow(chain, [own], successorsIn, most)];
}

/** The nearest part of a lineage, and whether it goes on beyond that. */
export function listNearby(chain: Chain, id: string): { revisions: Revision[]; earlier: boolean; later: boolean } {
  const own = findRevision(chain, id);
  const goesOn = (step: typeof successorsIn): boolean =>
    own !== undefined && follow(chain, [own], step, NEARBY + 1).length > follow(chain, [own], step, NEARBY).length;
  return { revisions: listLineage(chain, id, NEARBY), earlier: goesOn(predecessorsIn), later: goesOn(successorsIn) };
}
