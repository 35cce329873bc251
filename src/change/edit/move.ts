import { isWithin, parentOf, ROOT_ID } from '../../model/id.ts';
import { earlierRevisions, followingId } from '../set/earlier-revisions.ts';
import type { Place } from '../set/layout.ts';
import { Refusal } from '../set/refusal.ts';
import type { DecisionOf } from '../set/schema.ts';
import { Relocation } from './relocation.ts';
import type { Workspace } from './workspace.ts';

/** Moves a node with everything in its folder, and its earlier revisions. Each old id becomes an alias. */
export function move(workspace: Workspace, decision: DecisionOf<'move'>): void {
  const { layout } = workspace;
  const place = movable(workspace, decision.id);
  const { id, origin = '' } = place;
  // A set may also move an earlier revision by name, to where it has already gone.
  if (place.carried && layout.find(decision.to) === place) return;
  const to = workspace.newId(decision.to, id);
  if (isWithin(to, id))
    throw new Refusal(`"${id}" cannot move into itself.`, 'Create a holder with another id, and move it there.');
  const revisions = earlierRevisions(workspace.chain(place), origin).flatMap((old) => layout.find(old) ?? []);
  workspace.pending ??= new Relocation(workspace);
  workspace.pending.move(place, to);
  for (const earlier of new Set([...revisions, ...place.archived])) {
    const target = followingId(earlier.id, id, to);
    const isBeside = layout.places.has(earlier) && parentOf(earlier.id) === parentOf(id);
    if (earlier === place || !isBeside || earlier.children.size > 0 || target === earlier.id) continue;
    workspace.pending.move(earlier, workspace.newId(target, earlier.id));
    earlier.carried = true;
  }
}

export function remove(workspace: Workspace, decision: DecisionOf<'delete'>): void {
  const place = movable(workspace, decision.id);
  if (place.children.size > 0) {
    const held = Array.from(place.children, ({ id }) => id);
    throw new Refusal(
      `"${place.id}" still holds ${held.slice(0, 5).join(', ')}.`,
      'Move or delete what it holds in earlier decisions.',
    );
  }
  const heir = decision.to === undefined ? undefined : workspace.layout.get(decision.to);
  if (heir === place)
    throw new Refusal(`"${place.id}" cannot take over from itself.`, 'Name another page under "to", or leave it out.');
  workspace.pending ??= new Relocation(workspace);
  workspace.pending.remove(place, heir);
}

function movable(workspace: Workspace, reference: string): Place {
  const place = workspace.layout.get(reference);
  if (place.id === ROOT_ID) throw new Refusal('The root cannot be moved or deleted.', 'Name an area or a document.');
  return place;
}
