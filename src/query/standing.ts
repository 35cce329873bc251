import { type Day, today } from '../model/day.ts';
import type { Chain, Revision, Row } from '../model/format.ts';
import { inForce, isFuture } from '../model/period.ts';
import { findRevision, follow, predecessorsIn, successorsIn } from './lineage.ts';
import type { PublishedMap } from './map.ts';

/** How a page stands among its revisions on one day. A null id is a revision that this audience may not see. */
export interface Standing {
  state: 'in-force' | 'future' | 'replaced' | 'expired' | 'outdated';
  /** The revisions in force in its place: itself when it is. Empty when none was. */
  current: (string | null)[];
  /** The successors that have taken over, in all of its cases or (`only`) in some. */
  replacedBy: { id: string | null; from?: Day; only?: string }[];
  /** The area above it that keeps it out of force. */
  area?: Standing & Pick<Row, 'id' | 'period'>;
}

export async function standingOn(map: PublishedMap, row: Row, day: Day): Promise<Standing> {
  const standing = standingIn(await map.chain(row), row, day);
  if (standing.state === 'in-force') return standing;
  const id = standing.state === 'future' ? row.period?.startsWith : row.period?.endsWith;
  if (id === undefined) return standing;
  // An area whose own page this audience may not see has no dates of its own in the map.
  const area = await map.row(id);
  const period = area?.page ? area.period : row.period;
  return { ...standing, area: { id, period, ...standingIn(area && (await map.chain(area)), { id, period }, day) } };
}

export function standingIn(chain: Chain | undefined, row: Pick<Row, 'id' | 'period'>, day: Day): Standing {
  const { period = {} } = row;
  const own = findRevision(chain, row.id);
  const replacedBy = chain && own ? listSuccessors(chain, own).filter(({ from = day }) => from <= day) : [];
  if (inForce(period, day)) return { state: 'in-force', current: [row.id], replacedBy };

  const future = isFuture(period, day);
  const lapsed = period.ended ? 'outdated' : 'expired';
  const state = future ? 'future' : replacedBy.length > 0 ? 'replaced' : lapsed;
  if (!chain || !own) return { state, current: [], replacedBy };
  // An earlier revision whose successor has begun is in force, if at all, only for other cases than this one's.
  const before = follow(chain, [own], (_, later) =>
    (later.effective ?? day) > day ? predecessorsIn(chain, later) : [],
  );
  // Where a chain forks, the one in force may be on neither side of this revision, but beside it.
  const places = future ? [before, follow(chain, before, successorsIn)] : [follow(chain, [own], successorsIn), before];
  const current = places
    .map((revisions) => revisions.filter((revision) => inForce(revision.period, day)))
    .find(({ length }) => length > 0);
  return { state, current: current?.map(({ id }) => id) ?? [], replacedBy };
}

export function listSuccessors({ revisions }: Chain, { successors }: Revision): Standing['replacedBy'] {
  return successors.map(({ index, only }) => ({
    id: revisions[index]?.id ?? null,
    from: revisions[index]?.effective,
    only,
  }));
}

/**
 * The revisions that may still have been in force on a past day, because this one replaced them on a date that is
 * not on record. Of the present there is no doubt: the change has been made.
 */
export function findPossiblyInForce(chain: Chain | undefined, id: string, day: Day, now: Day = today()): string[] {
  const own = findRevision(chain, id);
  if (!chain || !own || own.effective || day >= now || !inForce(own.period, day)) return [];
  return predecessorsIn(chain, own).flatMap((earlier) => earlier.id ?? []);
}
