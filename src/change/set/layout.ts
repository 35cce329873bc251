import { keyOf, parentOf, ROOT_ID, splitAnchor, stemOf, tidyId } from '../../model/id.ts';
import { nearest } from '../../text/nearest.ts';
import type { Entry } from '../gate.ts';
import { Refusal } from './refusal.ts';

/** A document or an area. It stays the same object while a change set moves and rewords it. */
export interface Place extends Entry {
  /** Its id before the set. Absent for a place that the set made. */
  readonly origin?: string;
  readonly children: Set<Place>;
  /** False for a folder with no page of its own, which goes with its last row. */
  hasPage: boolean;
  /** The earlier revisions that the set made of it. */
  readonly archived: Place[];
  /** It has moved with a later revision. */
  carried?: boolean;
  /** Once it is deleted: what took over, if anything. */
  heir?: Place | null;
}

/** The ids of a map, as the decisions so far have left them. Each costs only as much as it changes. */
export class Layout {
  readonly places = new Set<Place>();
  /** Those whose lines are kept on purpose. */
  readonly kept = new Set<Place>();
  /** By id, and by every alias and earlier id. */
  readonly #names = new Map<string, Place>();

  /** Each area comes before what it holds. */
  constructor(entries: (Entry & { hasPage: boolean })[], aliases: [alias: string, id: string][]) {
    for (const entry of entries) this.add({ ...entry, origin: entry.id });
    for (const [alias, id] of aliases) {
      const place = this.find(id);
      if (place && !this.#names.has(keyOf(alias))) this.#names.set(keyOf(alias), place);
    }
  }

  get keptIds(): string[] {
    return Array.from(this.kept, ({ id }) => id);
  }

  /** By id, path or alias, in any case. */
  find(reference: string): Place | undefined {
    const tidy = tidyId(reference);
    const names = [reference, stemOf(reference), tidy, tidy.replace(/\.html?$/i, '')];
    return names.map((name) => survivor(this.#names.get(keyOf(name)))).find(Boolean);
  }

  /** The place that a decision names. */
  get(reference: string): Place {
    const [whole, page] = splitAnchor(reference).map(({ id }) => this.find(id));
    if (whole) return whole;
    if (page) {
      throw new Refusal(
        `"${reference}" names a section, where a whole page is meant.`,
        `Give the id "${page.id}". To write or review one section, name it under "section".`,
      );
    }
    const [near] = nearest(
      tidyId(reference),
      Array.from(this.places, ({ id }) => id),
    );
    const hint = near ? `Did you mean "${near}"?` : 'Give the id of a document or area.';
    throw new Refusal(`The map has no "${reference}".`, hint);
  }

  add(entry: Entry & Pick<Place, 'hasPage' | 'origin'>): Place {
    const place = { ...entry, children: new Set<Place>(), archived: [] };
    this.places.add(place);
    this.#names.set(keyOf(place.id), place);
    this.#parent(place)?.children.add(place);
    return place;
  }

  /** Moves a place with all that it holds. */
  move(place: Place, to: string): void {
    const [from, parent] = [place.id, this.#parent(place)];
    for (const each of withDescendants(place)) {
      Object.assign(each, { id: to + each.id.slice(from.length), hasPage: true });
      this.#names.set(keyOf(each.id), each);
    }
    parent?.children.delete(place);
    this.#parent(place)?.children.add(place);
    this.#dropIfEmpty(parent);
  }

  remove(place: Place, heir?: Place): void {
    const parent = this.#parent(place);
    place.heir = heir ?? null;
    this.places.delete(place);
    parent?.children.delete(place);
    this.#dropIfEmpty(parent);
  }

  #dropIfEmpty(area: Place | undefined): void {
    if (area && area.id !== ROOT_ID && !area.hasPage && area.children.size === 0) this.remove(area);
  }

  #parent({ id }: Place): Place | undefined {
    return id === ROOT_ID ? undefined : this.#names.get(keyOf(parentOf(id) ?? ROOT_ID));
  }
}

export function withDescendants(place: Place): Place[] {
  return [place, ...[...place.children].flatMap(withDescendants)];
}

/** The place itself, or what took over when it was deleted. */
export function survivor(place: Place | undefined): Place | undefined {
  return place?.heir === undefined ? place : survivor(place.heir ?? undefined);
}
