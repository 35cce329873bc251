import { joinClauses } from '../../corpus/lines.ts';
import type { Day } from '../../model/day.ts';
import type { Chain } from '../../model/format.ts';
import { isWithin, keyOf, parentOf, ROOT_ID, splitAnchor, withAnchor } from '../../model/id.ts';
import { type NamedSection, sectionsNamed } from '../../model/section-names.ts';
import { oneLine } from '../../text/one-line.ts';
import { findEarlierRevisions, idAfterMove } from './earlier-revisions.ts';
import type { Layout, Place } from './layout.ts';
import { checkNewId } from './new-id.ts';
import { Refusal } from './refusal.ts';
import { DECLARABLE, type Decision, type DecisionOf, toList } from './schema.ts';
import { chooseSection, type StoredPage } from './section.ts';

/**
 * What a change set is carried out on: a content folder, or a published map. The executor keeps the layout and makes
 * every refusal that needs no source. It tells the store of each edit, before a move or a deletion changes the layout.
 */
export interface Store {
  readonly layout: Layout;
  /** Nothing where the store cannot know the page's sections. */
  readPage(place: Place): StoredPage | undefined;
  /** The revisions that the place had before the set. */
  readChain(place: Place): Chain | undefined;
  /** Its first day, and what has wholly replaced it by `day`: null for a page that this audience may not see. */
  readDates(place: Place, day: Day): { effective?: Day; replacedBy?: string | null };
  write(place: Place, body: string, section?: NamedSection): void;
  /** `section` is absent for a dispute whose heading has gone. */
  review(place: Place, decision: DecisionOf<'challenge' | 'adjudicate'>, section?: NamedSection): void;
  create?(place: Place, decision: DecisionOf<'create'>): void;
  reword?(place: Place, decision: DecisionOf<'reword' | 'revise'>): void;
  declare?(place: Place, decision: DecisionOf<'declare'>, section?: NamedSection): void;
  move?(place: Place, to: string): void;
  remove?(place: Place, heir?: Place): void;
  revise?(place: Place, archived: Place, effective: Day): void;
  addItem?(place: Place, key: 'topics' | 'sources', item: string): void;
  addTest?(test: Record<string, unknown>): void;
}

/** Carries out one decision, or throws a `Refusal`. Returns it with its ids as the map spells them. */
export function execute(store: Store, decision: Decision): Decision {
  const { layout } = store;
  if (decision.op === 'test') {
    const { question, gold, not, as_of, facts } = decision;
    const resolve = (given: string | string[]): string[] => toList(given).map((id) => resolveTarget(layout, id));
    const test = { question: oneLine(question), gold: resolve(gold), ...(not && { not: resolve(not) }) };
    store.addTest?.({ ...test, ...(as_of && { as_of }), ...(facts && { facts }) });
    return decision;
  }
  if (decision.op === 'create') {
    const place = layout.add({ ...rowFrom(decision), id: checkNewId(layout, decision.id), hasPage: true } as Place);
    store.create?.(place, decision);
    if (decision.body) store.write(place, decision.body);
    return { ...decision, id: place.id };
  }
  const place = layout.get(decision.id);
  const { id } = place;
  if (id === ROOT_ID && ['move', 'delete', 'revise'].includes(decision.op))
    throw new Refusal('The root cannot be moved, deleted or revised.', 'Name an area or a document.');
  if (decision.op === 'move') return { ...decision, id, to: move(store, place, decision.to) };
  if (decision.op === 'keep') layout.kept.add(place);
  else if (decision.op === 'delete') remove(store, place, decision.to);
  else if (decision.op === 'write') write(store, place, decision);
  else if (decision.op === 'declare') declare(store, place, decision);
  else if (decision.op === 'learn') store.addItem?.(place, 'topics', oneLine(decision.topic));
  else if (decision.op === 'cite') store.addItem?.(place, 'sources', oneLine(decision.source));
  else if (decision.op === 'challenge' || decision.op === 'adjudicate') review(store, place, decision);
  else {
    if (decision.op === 'revise') revise(store, place, decision);
    else if (!decision.line && !decision.title)
      throw new Refusal('There is nothing to reword.', 'Give a "line", a "title", or both.');
    Object.assign(place, rowFrom(decision));
    store.reword?.(place, decision);
  }
  if (decision.op !== 'keep') place.hasPage = true;
  return { ...decision, id };
}

function declare(store: Store, place: Place, decision: DecisionOf<'declare'>): void {
  const keys = Object.keys(decision).filter((key) => key in DECLARABLE.shape);
  if (keys.length === 0 && !decision.remove?.length)
    throw new Refusal('There is nothing to declare.', `Give any of: ${Object.keys(DECLARABLE.shape).join(', ')}.`);
  if (decision.section && keys.join() !== 'applies_to')
    throw new Refusal(
      'A section can be given "applies_to" alone.',
      'Declare the other keys in a decision with no "section".',
    );
  const resolve = (go: string): string => (/^[a-z][\w+.-]*:/i.test(go) ? go : resolveTarget(store.layout, go));
  const resolved = {
    ...decision,
    supersedes: decision.supersedes?.map((id) => store.layout.get(id).id),
    elsewhere: decision.elsewhere?.map(({ when, go }) => ({ when, go: resolve(go) })),
  };
  const page = decision.section && store.readPage(place);
  store.declare?.(place, resolved, page ? chooseSection(page, decision.section ?? '') : undefined);
}

function rowFrom(decision: DecisionOf<'create' | 'reword' | 'revise'>): Partial<Place> {
  const { title, line } = decision;
  return {
    ...(title && { title: oneLine(title) }),
    ...(line && {
      line: joinClauses(toList(line).map(oneLine)),
      written: !('drafted' in decision && decision.drafted),
    }),
  };
}

/** A route test may name a section. */
function resolveTarget(layout: Layout, reference: string): string {
  const { id = reference, anchor } = splitAnchor(reference).find((reading) => layout.find(reading.id)) ?? {};
  return withAnchor(layout.get(id).id, anchor);
}

/** Moves a place with all that it holds, and with its earlier revisions. */
function move(store: Store, place: Place, given: string): string {
  const { layout } = store;
  const { id, origin = '' } = place;
  // A set may also move an earlier revision by name, to where it has already gone.
  if (place.carried && layout.find(given) === place) return id;
  const revisions = findEarlierRevisions(store.readChain(place), origin).flatMap((old) => layout.find(old) ?? []);
  const moveOne = (one: Place, target: string): void => {
    const to = checkNewId(layout, target, one);
    if (isWithin(to, one.id))
      throw new Refusal(`"${one.id}" cannot move into itself.`, 'Create a holder with another id, and move it there.');
    store.move?.(one, to);
    layout.move(one, to);
  };
  moveOne(place, given);
  for (const earlier of new Set([...revisions, ...place.archived])) {
    const target = idAfterMove(earlier.id, id, place.id);
    const isBeside = layout.places.has(earlier) && parentOf(earlier.id) === parentOf(id);
    if (earlier === place || !isBeside || earlier.children.size > 0 || target === earlier.id) continue;
    moveOne(earlier, target);
    earlier.carried = true;
  }
  return place.id;
}

function remove(store: Store, place: Place, to: string | undefined): void {
  const held = Array.from(place.children, ({ id }) => id).slice(0, 5);
  if (held.length > 0)
    throw new Refusal(
      `"${place.id}" still holds ${held.join(', ')}.`,
      'Move or delete what it holds in earlier decisions.',
    );
  const heir = to === undefined ? undefined : store.layout.get(to);
  if (heir === place)
    throw new Refusal(`"${place.id}" cannot take over from itself.`, 'Name another page under "to", or leave it out.');
  store.remove?.(place, heir);
  store.layout.remove(place, heir);
}

function write(store: Store, place: Place, { body, section }: DecisionOf<'write'>): void {
  const page = section && store.readPage(place);
  store.write(place, body, page ? chooseSection(page, section) : undefined);
}

function review(store: Store, place: Place, decision: DecisionOf<'challenge' | 'adjudicate'>): void {
  const page = store.readPage(place);
  if (!page) return;
  const disputed = (name: string): NamedSection | undefined => sectionsNamed(page.sections, name, page.title)[0];
  // A dispute can be settled even after its heading has gone.
  const isStray = page.disputes.some((name) => !disputed(name) && keyOf(name) === keyOf(decision.section));
  const section = isStray ? undefined : chooseSection(page, decision.section);
  if (decision.op === 'adjudicate' && section && !page.disputes.some((name) => disputed(name) === section)) {
    throw new Refusal(
      `"${section.heading || 'top'}" in ${page.name} is not disputed.`,
      'Only a section that was challenged can be adjudicated.',
    );
  }
  store.review(place, decision, section);
}

function revise(store: Store, place: Place, { effective, body }: DecisionOf<'revise'>): void {
  const { id } = place;
  if (!place.hasPage)
    throw new Refusal(`"${id}" is an area, and has no text that a revision could replace.`, 'Name a document.');
  const { effective: from, replacedBy } = store.readDates(place, effective);
  if (from && effective <= from) {
    throw new Refusal(
      `"${id}" takes effect on ${from}, so a revision from ${effective} cannot follow it.`,
      'Give a later date. To correct the text that it has, edit it, or use write.',
    );
  }
  if (replacedBy !== undefined) {
    throw new Refusal(
      `By ${effective}, ${replacedBy ? `"${replacedBy}"` : 'another page'} has replaced "${id}". A new revision of the old text would be in force beside it.`,
      'Revise the document that is in force then.',
    );
  }
  const old = checkNewId(store.layout, from ? `${id}-${from}` : `${id}-before-${effective}`);
  const archived = store.layout.add({ ...place, id: old, origin: undefined, successors: [id] });
  place.archived.push(archived);
  store.revise?.(place, archived, effective);
  if (body !== undefined) store.write(place, body);
}
