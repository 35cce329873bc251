import { keyOf } from '../../model/id.ts';
import { oneLine } from '../../text/one-line.ts';
import { execute, type Store } from '../set/execute.ts';
import type { Place } from '../set/layout.ts';
import { type Decision, type DecisionOf, toList } from '../set/schema.ts';
import { declareKeys, markSection } from './declare.ts';
import { Relocation } from './relocation.ts';
import { carryReviews, recordReview } from './reviews.ts';
import { readDates, startRevision } from './revise.ts';
import { addTest } from './tests-and-settings.ts';
import type { Workspace } from './workspace.ts';
import { writeBody, writeTitleHeading } from './write.ts';

/** Carries out one decision on a folder's files, or throws a `Refusal`. */
export function decide(workspace: Workspace, decision: Decision): void {
  const relocation = (): Relocation => {
    const pending = workspace.pending instanceof Relocation ? workspace.pending : new Relocation(workspace);
    workspace.pending = pending;
    return pending;
  };
  const store: Store = {
    layout: workspace.layout,
    readPage: (place) => {
      const { path, title, sections, meta } = workspace.readPage(workspace.ensurePage(place));
      const disputes = (meta.reviews ?? []).flatMap(({ section, state }) => (state === 'disputed' ? section : []));
      return { name: path, title, sections, disputes };
    },
    readChain: (place) => workspace.chain(place),
    readDates: (place, day) => readDates(workspace, place, day),
    write: (place, body, section) => writeBody(workspace, place, body, section?.anchor),
    review: (place, review, section) => recordReview(workspace, place, review, section),
    create: (place, creation) => create(workspace, place, creation),
    reword: (place, wording) => reword(workspace, place, wording),
    declare: (place, declaration, section) =>
      section && declaration.applies_to
        ? markSection(workspace, place, section.anchor, declaration.applies_to)
        : declareKeys(workspace, place, declaration),
    move: (place, to) => relocation().move(place, to),
    remove: (place, heir) => relocation().remove(place, heir),
    revise: (place, archived, effective) => startRevision(workspace, place, archived, effective),
    addItem: (place, key, item) => {
      // A source may be an id, as the folder now stands.
      if (key === 'sources') workspace.settle();
      workspace.editKeys(workspace.ensurePage(place), (keys) => {
        if (!keys.list(key).some((known) => keyOf(String(known)) === keyOf(item))) keys.add(key, item);
      });
    },
    addTest: (test) => addTest(workspace, test),
  };
  execute(store, decision);
}

function create(workspace: Workspace, place: Place, decision: DecisionOf<'create'>): void {
  const path = workspace.pathFor(place.id) + (decision.kind === 'area' ? '/index.md' : '.md');
  workspace.pages.set(place, path);
  reword(workspace, place, decision);
  workspace.editKeys(path, (keys) => {
    for (const key of ['keywords', 'owner', 'audience'] as const) {
      const items = toList(decision[key]).flatMap((text) => text.split(','));
      keys.add(key, ...items.map(oneLine));
    }
  });
}

function reword(workspace: Workspace, place: Place, decision: DecisionOf<'create' | 'reword' | 'revise'>): void {
  const { line, title } = decision;
  const file = workspace.readPage(workspace.ensurePage(place));
  // An opening heading that is the title must follow it, or the page would show both.
  if (title && file.titleHeading) writeTitleHeading(workspace, file, oneLine(title));
  workspace.editKeys(file.path, (keys) => {
    if (title && (file.meta.title || !file.titleHeading)) keys.set('title', oneLine(title));
    if (line) keys.set('use_when', Array.isArray(line) ? line.map(oneLine) : oneLine(line));
    if (line) keys.set('drafted_line', ('drafted' in decision && decision.drafted) || undefined);
  });
  if (title) carryReviews(workspace, file);
}
