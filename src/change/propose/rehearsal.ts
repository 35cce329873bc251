import type { Page, Row, Section } from '../../model/format.ts';
import { compareIds, isWithin, keyOf, parentOf, ROOT_ID, tidyId } from '../../model/id.ts';
import type { PublishedMap } from '../../query/map.ts';
import { standingOn } from '../../query/standing.ts';
import { nearest } from '../../text/nearest.ts';
import { type Entry, type Gate, type Outline, runGate } from '../gate.ts';
import { earlierRevisions, followingId } from '../set/earlier-revisions.ts';
import { archivedId, newId } from '../set/new-id.ts';
import { alreadyReplaced, Refusal } from '../set/refusal.ts';
import { type Decision, type DecisionOf, listOf } from '../set/schema.ts';
import { chooseSection } from '../set/section.ts';

/** A row as the decisions so far have left it. `row` is the published one that it came from. */
interface Standing extends Entry {
  row?: Row;
  /** The set has replaced its text, so the published sections say nothing of it. */
  rewritten?: boolean;
  archived?: Standing[];
  carried?: boolean;
}

/** Plays decisions out on a published map's rows. It has no sources, so `apply` checks the set again in full. */
export class Rehearsal {
  /** The files that the decisions rely on, with their hashes. */
  readonly files: Record<string, string> = {};
  readonly #map: PublishedMap;
  readonly #before: Outline;
  readonly #rows: Map<string, Standing>;
  /** Names that lead to a row without being its id. */
  readonly #aliases = new Map<string, Standing>();
  readonly #keeps: Standing[] = [];
  readonly #challenged = new Set<Section>();

  private constructor(map: PublishedMap, rows: Row[]) {
    const entries = rows.map((row) => ({ id: row.id, title: row.title, line: row.line, written: !row.drafted }));
    this.#map = map;
    this.#before = new Map(entries.map((entry) => [entry.id, entry]));
    this.#rows = new Map(entries.map((entry, index) => [keyOf(entry.id), { ...entry, row: rows[index] }]));
  }

  static async of(map: PublishedMap): Promise<Rehearsal> {
    return new Rehearsal(map, [map.manifest.root, ...(await map.rows()).sort((a, b) => compareIds(a.id, b.id))]);
  }

  gate(): Gate {
    const rows = [...this.#rows.values()];
    const after = new Map(rows.map(({ id, title, line, written }) => [id, { id, title, line, written }]));
    const moves = new Map(rows.flatMap(({ id, row }) => (row && row.id !== id ? [[row.id, id] as const] : [])));
    return runGate(
      this.#before,
      after,
      moves,
      this.#keeps.map(({ id }) => id),
    );
  }

  /** Plays one decision, or throws a `Refusal`. Returns it with its ids as the map spells them. */
  async play(decision: Decision): Promise<Decision> {
    if (decision.op === 'create') {
      const id = await this.#newId(decision.id);
      this.#rows.set(keyOf(id), {
        id,
        title: tidy(decision.title),
        line: lineOf(decision.line),
        written: true,
        rewritten: true,
      });
      return { ...decision, id };
    }
    if (decision.op === 'test') {
      for (const id of [...listOf(decision.gold), ...listOf(decision.not)])
        await this.#standing(id.replace(/#[^/#]+$/, ''));
      return decision;
    }
    const standing = await this.#standing(decision.id);
    const { id, row } = standing;
    const page = row && (await this.#map.page(row));
    if (page && decision.op !== 'keep') this.files[page.source.path] = page.source.hash;
    if (id === ROOT_ID && ['move', 'delete', 'revise'].includes(decision.op)) {
      throw new Refusal('The root cannot be moved, deleted or revised.', 'Name an area or a document.');
    }
    const known = standing.rewritten ? undefined : { id, title: standing.title, sections: [], ...page };
    if (decision.op === 'keep') this.#keeps.push(standing);
    else if (decision.op === 'move')
      return { ...decision, id, to: await this.#moveWithRevisions(standing, decision.to) };
    else if (decision.op === 'delete') await this.#delete(standing, decision.to);
    else if (decision.op === 'challenge' || decision.op === 'adjudicate') this.#review(known, decision);
    else if (decision.op === 'write') this.#write(standing, known, decision);
    else if (decision.op === 'revise') await this.#revise(standing, decision);
    if (decision.op === 'reword' && !decision.line && !decision.title)
      throw new Refusal('There is nothing to reword.', 'Give a "line", a "title", or both.');
    if (decision.op === 'reword' || decision.op === 'revise') {
      if (decision.line) Object.assign(standing, { line: lineOf(decision.line), written: true });
      if (decision.title) standing.title = tidy(decision.title);
    }
    return { ...decision, id };
  }

  async #find(reference: string): Promise<Standing | undefined> {
    const key = keyOf(tidyId(reference));
    const found = this.#rows.get(key) ?? this.#aliases.get(key);
    if (found) return this.#rows.get(keyOf(found.id)) === found ? found : undefined;
    const published = await this.#map.find(reference);
    return published && !published.anchor
      ? [...this.#rows.values()].find(({ row }) => row?.id === published.row.id)
      : undefined;
  }

  async #standing(reference: string): Promise<Standing> {
    const found = await this.#find(reference);
    if (found) return found;
    const [near] = nearest(
      tidyId(reference.replace(/#.*/, '')),
      [...this.#rows.values()].map(({ id }) => id),
    );
    throw new Refusal(`The map has no "${reference}".`, near ? `Did you mean "${near}"?` : 'Give the id of a row.');
  }

  async #newId(given: string, own?: string): Promise<string> {
    const id = tidyId(given);
    const parent = await this.#find(parentOf(id) ?? ROOT_ID);
    const holder = await this.#find(parent && parent.id !== ROOT_ID ? parent.id + id.slice(id.lastIndexOf('/')) : id);
    return newId(given, (reference) => (reference === parentOf(id) ? parent : holder)?.id, own);
  }

  async #moveWithRevisions(standing: Standing, given: string): Promise<string> {
    const { id, row, archived = [] } = standing;
    if (standing.carried && (await this.#find(given)) === standing) return id;
    const to = await this.#move(standing, given);
    const ids = earlierRevisions(row && (await this.#map.chain(row)), row?.id ?? '');
    for (const earlier of [...(await Promise.all(ids.map((old) => this.#find(old)))), ...archived]) {
      if (!earlier || earlier === standing || parentOf(earlier.id) !== parentOf(id)) continue;
      const target = followingId(earlier.id, id, to);
      if (target === earlier.id || this.#rowsIn(earlier.id).length > 0) continue;
      await this.#move(earlier, target);
      earlier.carried = true;
    }
    return to;
  }

  async #move({ id }: Standing, given: string): Promise<string> {
    const to = await this.#newId(given, id);
    if (isWithin(to, id))
      throw new Refusal(`"${id}" cannot move into itself.`, 'Create a holder with another id, and move it there.');
    for (const standing of [...this.#rows.values()].filter((row) => isWithin(row.id, id))) {
      this.#rows.delete(keyOf(standing.id));
      this.#aliases.set(keyOf(standing.id), standing);
      standing.id = to + standing.id.slice(id.length);
      this.#rows.set(keyOf(standing.id), standing);
    }
    this.#dropEmpty(parentOf(id));
    return to;
  }

  async #delete({ id }: Standing, heir: string | undefined): Promise<void> {
    const held = this.#rowsIn(id);
    if (held.length > 0)
      throw new Refusal(
        `"${id}" still holds ${held.slice(0, 5).join(', ')}.`,
        'Move or delete what it holds in earlier decisions.',
      );
    this.#rows.delete(keyOf(id));
    if (heir !== undefined) this.#aliases.set(keyOf(id), await this.#standing(heir));
    this.#dropEmpty(parentOf(id));
  }

  /** A folder with no page of its own goes with its last row. */
  #dropEmpty(id: string | undefined): void {
    const area = id === undefined || id === ROOT_ID ? undefined : this.#rows.get(keyOf(id));
    if (!area?.row || area.row.page || area.written || area.id !== area.row.id || this.#rowsIn(area.id).length > 0)
      return;
    this.#rows.delete(keyOf(area.id));
    this.#dropEmpty(parentOf(area.id));
  }

  #rowsIn(area: string): string[] {
    return [...this.#rows.values()].flatMap(({ id }) => (parentOf(id) === area ? id : []));
  }

  #write(standing: Standing, page: Sections | undefined, { section }: DecisionOf<'write'>): void {
    if (page && section !== undefined) chooseSection(page, section, page.id);
    else standing.rewritten = true;
  }

  #review(page: Sections | undefined, { op, section: name }: DecisionOf<'challenge' | 'adjudicate'>): void {
    if (!page || (op === 'adjudicate' && page.strayDisputes?.some((dispute) => dispute.startsWith(`"${name}"`))))
      return;
    const section = chooseSection(page, name, page.id);
    if (op === 'challenge') this.#challenged.add(section);
    else if (section.review?.state !== 'disputed' && !this.#challenged.has(section)) {
      throw new Refusal(
        `"${name}" in ${page.id} is not disputed.`,
        'Only a section that was challenged can be adjudicated.',
      );
    }
  }

  async #revise(standing: Standing, { effective, body }: DecisionOf<'revise'>): Promise<void> {
    const { id, row } = standing;
    if (row && !row.page) throw new Refusal(`"${id}" has no text that a revision could replace.`, 'Name a document.');
    const from = row?.period?.from;
    if (from && effective <= from) {
      throw new Refusal(
        `"${id}" takes effect on ${from}, so a revision from ${effective} cannot follow it.`,
        'Give a later date, or correct its text with write.',
      );
    }
    const then = row && !row.case ? await standingOn(this.#map, row, effective) : undefined;
    if (then?.state === 'replaced') throw alreadyReplaced(id, then.replacedBy[0]?.id, effective);
    const old = await this.#newId(archivedId(id, from, effective));
    const copy = { ...standing, id: old, row: undefined, rewritten: true, archived: [] };
    this.#rows.set(keyOf(old), copy);
    standing.archived = [...(standing.archived ?? []), copy];
    standing.rewritten ||= body !== undefined;
  }
}

type Sections = Pick<Page, 'id' | 'sections' | 'strayDisputes'> & { title: string };

function tidy(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

function lineOf(line: string | string[]): string {
  const clauses = listOf(line).map(tidy);
  return clauses.map((clause, index) => (index < clauses.length - 1 ? clause.replace(/[.;]$/, '') : clause)).join('; ');
}
