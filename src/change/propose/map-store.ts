import type { Day } from '../../model/day.ts';
import type { Catalog, Chain, Page, Row } from '../../model/format.ts';
import { compareIds } from '../../model/id.ts';
import type { NamedSection } from '../../model/section-names.ts';
import type { PublishedMap } from '../../query/map.ts';
import { standingIn } from '../../query/standing.ts';
import { type Gate, type Outline, runGate } from '../gate.ts';
import type { Store } from '../set/execute.ts';
import { Layout, type Place } from '../set/layout.ts';
import type { Decision, DecisionOf } from '../set/schema.ts';
import type { StoredPage } from '../set/section.ts';

/** A published map, on which decisions are tried. It has no sources, so `apply` checks the set again in full. */
export class MapStore implements Store {
  readonly layout: Layout;
  /** The files that the decisions rely on, with their hashes. */
  readonly files: Record<string, string> = {};
  readonly #map: PublishedMap;
  readonly #before: Outline;
  readonly #fetched = new Map<Place, { row: Row; page?: StoredPage; chain?: Chain }>();

  private constructor(map: PublishedMap, shards: Catalog[]) {
    const rows = [map.manifest.root, ...shards.flatMap(({ rows }) => rows).sort((a, b) => compareIds(a.id, b.id))];
    const entries = rows.map(({ id, title, line, drafted, page }) => ({
      id,
      title,
      line,
      written: !drafted,
      hasPage: !!page,
    }));
    this.#map = map;
    this.#before = new Map(entries.map((entry) => [entry.id, entry]));
    this.layout = new Layout(
      entries,
      shards.flatMap(({ aliases }) => aliases),
    );
  }

  static async open(map: PublishedMap): Promise<MapStore> {
    return new MapStore(map, await Promise.all(map.manifest.catalog.map((path) => map.json<Catalog>(path))));
  }

  /** Fetches what the executor will ask about this decision's page. */
  async fetch(decision: Decision): Promise<void> {
    const place = decision.op === 'test' || decision.op === 'keep' ? undefined : this.layout.find(decision.id);
    const row = place?.origin === undefined ? undefined : await this.#map.row(place.origin);
    if (!place || !row || this.#fetched.has(place)) return;
    const [page, chain] = await Promise.all([this.#map.page(row), this.#map.chain(row)]);
    if (page) this.files[page.source.path] = page.source.hash;
    this.#fetched.set(place, { row, chain, page: toStoredPage(row, page) });
  }

  runGate(): Gate {
    const places = [...this.layout.places];
    const moves = new Map(places.flatMap(({ id, origin = id }) => (origin === id ? [] : [[origin, id] as const])));
    return runGate(this.#before, new Map(places.map((place) => [place.id, place])), moves, this.layout.keptIds);
  }

  readPage(place: Place): StoredPage | undefined {
    return this.#fetched.get(place)?.page;
  }

  readChain(place: Place): Chain | undefined {
    return this.#fetched.get(place)?.chain;
  }

  readDates(place: Place, day: Day): ReturnType<Store['readDates']> {
    const { row, chain } = this.#fetched.get(place) ?? {};
    const standing = row && !row.case ? standingIn(chain, row, day) : undefined;
    // A start that comes from an area above is not the page's own date.
    const effective = row?.period?.startsWith ? undefined : row?.period?.from;
    return { effective, replacedBy: standing?.state === 'replaced' ? standing.replacedBy[0]?.id : undefined };
  }

  revise(place: Place, _: Place, from: Day): void {
    const known = this.#fetched.get(place);
    if (known) known.row = { ...known.row, period: { from } };
  }

  /** The published sections say nothing of a new body, or of a text that brings headings of its own. */
  write(place: Place, body: string, section?: NamedSection): void {
    const known = this.#fetched.get(place);
    if (known && (!section || /^#+ /m.test(body))) known.page = undefined;
  }

  review(place: Place, { op }: DecisionOf<'challenge' | 'adjudicate'>, section?: NamedSection): void {
    const [page, name] = [this.readPage(place), `#${section?.anchor}`];
    if (page)
      page.disputes = op === 'challenge' ? [...page.disputes, name] : page.disputes.filter((one) => one !== name);
  }
}

function toStoredPage({ id, title }: Row, page: Page | undefined): StoredPage {
  const { sections = [{ anchor: '', heading: '', depth: 0, review: undefined }], strayDisputes = [] } = page ?? {};
  const disputes = sections.flatMap(({ anchor, review }) => (review?.state === 'disputed' ? `#${anchor}` : []));
  const strays = strayDisputes.map((text) => /^"(.*?)"(?:: |$)/.exec(text)?.[1] ?? text);
  return { name: id, title, sections, disputes: [...disputes, ...strays] };
}
