import type { Chain } from '../../model/format.ts';
import { findRevision } from '../../query/lineage.ts';
import { listSuccessors } from '../../query/standing.ts';

/** The first day on which a successor has begun. Empty for one with no date, which has begun on every day. */
export function replacedFrom(chain: Chain | undefined, id: string | null): string | undefined {
  const own = id === null ? undefined : findRevision(chain, id);
  const successors = chain && own ? listSuccessors(chain, own) : [];
  return successors.map(({ from = '' }) => from).sort()[0];
}
