import type { Chain } from '../../model/format.ts';
import { nameOf, parentOf } from '../../model/id.ts';

/**
 * The ids of the revisions that belong to a document: those beside it that `revise` named after it, or that only it
 * and its own earlier revisions replace. A rule that still holds for other cases, or has another heir, is not its own.
 */
export function findEarlierRevisions(chain: Chain | undefined, id: string): string[] {
  const revisions = chain?.revisions ?? [];
  const own = new Set([revisions.findIndex((revision) => revision.id === id)]);
  const found: string[] = [];
  for (const [index, { id: other, successors }] of [...revisions.entries()].reverse()) {
    if (!other || parentOf(other) !== parentOf(id) || !successors.some((later) => own.has(later.index))) continue;
    if (!suffixAfter(id, other) && successors.some((later) => later.only || !own.has(later.index))) continue;
    own.add(index);
    found.push(other);
  }
  return found;
}

/** Where an earlier revision goes when its document moves. One that is named after the document stays so. */
export function idAfterMove(earlier: string, from: string, to: string): string {
  const suffix = suffixAfter(from, earlier);
  return suffix ? to + suffix : to.slice(0, to.lastIndexOf('/') + 1) + nameOf(earlier);
}

function suffixAfter(id: string, other: string): string | undefined {
  return other.startsWith(id) ? /^-(before-)?\d{4}(-\d\d){0,2}$/.exec(other.slice(id.length))?.[0] : undefined;
}
