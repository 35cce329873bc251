import type { Day } from '../model/day.ts';
import type { Chain, Revision, Row } from '../model/format.ts';
import { inForce } from '../model/period.ts';
import type { PublishedMap } from './map.ts';

/** How a page stands among its revisions on one day. A null id is a revision that this audience may not see. */
export interface Standing {
  state: 'in-force' | 'future' | 'replaced' | 'expired' | 'outdated';
  /** The revisions in force in its place: itself when it is. Empty when none was. */
  current: (string | null)[];
  /** The successors that have taken over, in all of its cases or (`only`) in some. */
  replacedBy: { id: string | null; from?: Day; only?: string }[];
}

export async function standingOn(map: PublishedMap, row: Row, day: Day): Promise<Standing> {
  return standingIn(await map.chain(row), row, day);
}

export function standingIn(chain: Chain | undefined, row: Pick<Row, 'id' | 'period'>, day: Day): Standing {
  const { period = {} } = row;
  const own = chain?.revisions.find(({ id }) => id === row.id);
  const replacedBy = (own?.successors ?? []).flatMap(({ index, only }) => {
    const { id = null, effective: from } = chain?.revisions[index] ?? {};
    return (from ?? day) <= day ? { id, from, only } : [];
  });
  if (inForce(period, day)) return { state: 'in-force', current: [row.id], replacedBy };

  const future = !period.ended && day < (period.from ?? day);
  const lapsed = period.ended ? 'outdated' : 'expired';
  const state = future ? 'future' : replacedBy.length > 0 ? 'replaced' : lapsed;
  if (!chain || !own) return { state, current: [], replacedBy };
  // An earlier revision whose successor has begun is in force, if at all, only for other cases than this one's.
  const before = earlierThan(chain, [own], ({ effective = day }) => effective > day);
  const after = laterThan(chain, [own]);
  // Where a chain forks, the one in force may be on neither side of this revision, but beside it.
  const places = future ? [before, laterThan(chain, before)] : [after, before];
  const current = places
    .map((revisions) => revisions.filter((revision) => inForce(revision.period, day)))
    .find(({ length }) => length > 0);
  return { state, current: current?.map(({ id }) => id) ?? [], replacedBy };
}

/** A revision with all that led to it and all that follows from it, oldest first. */
export function lineageOf(chain: Chain, id: string): Revision[] {
  const own = chain.revisions.filter((revision) => revision.id === id);
  return [...earlierThan(chain, own), ...own, ...laterThan(chain, own)];
}

function laterThan({ revisions }: Chain, starts: Revision[]): Revision[] {
  const reached = new Set(starts);
  for (const revision of reached)
    for (const { index } of revision.successors) reached.add(revisions[index] as Revision);
  return revisions.filter((revision) => reached.has(revision) && !starts.includes(revision));
}

function earlierThan(
  { revisions }: Chain,
  starts: Revision[],
  passes: (later: Revision) => boolean = () => true,
): Revision[] {
  const reached = new Set(starts);
  const leadsOn = (later: Revision): boolean => reached.has(later) && passes(later);
  for (const revision of revisions.toReversed()) {
    if (revision.successors.some(({ index }) => leadsOn(revisions[index] as Revision))) reached.add(revision);
  }
  return revisions.filter((revision) => reached.has(revision) && !starts.includes(revision));
}
