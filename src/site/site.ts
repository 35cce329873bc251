import { LRUCache } from 'lru-cache';
import type { Prepared } from '../build/prepare.ts';
import { hashCode } from '../load/code-version.ts';
import type { MapNode, Target } from '../model/corpus.ts';
import type { Edition, Reference, Row } from '../model/format.ts';
import { memoize } from '../model/memoize.ts';
import { type Addressed, assetPath, encodePath, pageHref } from '../model/paths.ts';
import { linkLibraries } from './body/libraries.ts';
import { type Body, renderBody } from './body/render.ts';
import { type BodySummary, summariseBody } from './body/summary.ts';
import { loadWording, type Wording } from './labels/wording.ts';
import { givesWay } from './routes.ts';
import { splitSearch } from './search-parts.ts';
import { type Brand, loadBrand } from './view/brand.ts';
import { findHome } from './view/editions.ts';
import { type HeaderLink, listGivenLinks } from './view/links.ts';
import { findPlace, type Place } from './view/place.ts';
import { findRelations, type Relations } from './view/relations.ts';
import { linkRepository, type Repository } from './view/repository.ts';
import { growTree, type Tree } from './view/tree.ts';

export interface SiteOptions {
  /** Whether the page for maintainers is part of the site. */
  health?: boolean;
  dev?: boolean;
  /** Set once the loader has handed the nodes to the content collection. */
  collected?: boolean;
  /** Under `dev`: told of a page whose code failed. */
  onFault?(message: string): void;
  /** Called for each page that a build draws. */
  onDrawn?(): void;
  /** Stands between a node's page and the site. */
  watch?(site: Site, node: MapNode): Site;
}

/** All that pages are drawn from. Whatever takes the whole corpus to work out is worked out here, once. */
export interface Site extends Prepared, Relations, SiteOptions {
  /** In the map's language, or in that of the page that is being drawn. */
  wording: Wording;
  wordingFor(node: Pick<MapNode, 'lang'>): Wording;
  /** The sidebar of a page's edition. */
  treeFor(node: Pick<MapNode, 'edition'>): Tree;
  brand: Brand;
  repository: Repository;
  /** How many indexes the search is made of. */
  searchParts: number;
  searchPart(part: number): MapNode[];
  /** The links that the settings give for the header. */
  links: HeaderLink[];
  /** The URL of an edition's home page. */
  home(edition: Edition | undefined): string;
  place(id: string): Place;
  /** A hash of the code that draws the site. */
  codeMark(): string;
  node(id: string): MapNode;
  row(id: string): Row;
  /** The URL of a node's page, or of one of the site's own, such as `_topics`. */
  href(page: string | Addressed, anchor?: string): string;
  fileHref(path: string): string;
  /** A reference as a reader sees it. It has no address where it names a person, or a page that is not published. */
  link(reference: Reference): { label: string; href?: string };
  /** Absolute where the settings give the site's `url`. */
  publicUrl(id: string): string;
  body(id: string): Body;
  summary(id: string): BodySummary;
  /** The tags that name what a body needs besides the site's own script and styles. */
  libraryLinks(id: string): string;
}

export async function openSite(prepared: Prepared, options: SiteOptions = {}): Promise<Site> {
  const { corpus, map, base } = prepared;
  const langs = new Set([
    corpus.settings.lang,
    ...corpus.editions.flatMap(({ lang }) => lang ?? []),
    ...Array.from(corpus.nodes.values(), ({ lang }) => lang),
  ]);
  const wordings = new Map(await Promise.all([...langs].map(async (lang) => [lang, await loadWording(lang)] as const)));
  const rows = new Map([map.manifest.root, ...(await map.rows())].map((row) => [row.id, row]));
  const node = (id: string): MapNode => known(corpus.nodes, id);
  const wordingFor = ({ lang }: { lang: string }): Wording => known(wordings, lang);
  const located = (id: string): Addressed => corpus.nodes.get(id) ?? { id };
  const href: Site['href'] = (page, anchor) => base + pageHref(typeof page === 'string' ? located(page) : page, anchor);
  const fileHref = (path: string): string => base + encodePath(assetPath(path));
  const hrefOf = (target: Target): string | undefined => {
    if (target.kind === 'node') return href(target.id, target.anchor);
    if (target.kind === 'asset') return fileHref(target.path);
    return target.kind === 'external' ? target.url : undefined;
  };
  const body = memoize((id: string): Body => {
    const { file } = node(id);
    if (!file) return { html: '', assets: [], libraries: [], hrefs: [] };
    return renderBody(node(id), file, { corpus, wording: wordingFor(node(id)), hrefOf });
  }, new Map());

  const codeMark = memoize<void, string>(() => hashCode({ withSite: true }), new Map());
  const relations = findRelations(corpus);
  const searched = splitSearch([...corpus.nodes.values()].filter(({ id }) => !givesWay(relations, id)));
  const trees = memoize((edition: Edition | undefined) => growTree(site, edition), new Map());
  const site: Site = {
    ...prepared,
    ...options,
    ...relations,
    wording: wordingFor(corpus.settings),
    wordingFor,
    treeFor: ({ edition }) => trees(edition?.default ? undefined : edition),
    brand: await loadBrand(prepared),
    repository: linkRepository(prepared),
    searchParts: searched.length,
    searchPart: (part) => searched[part] ?? [],
    links: listGivenLinks(corpus, href),
    home: memoize((edition: Edition | undefined) => findHome(site, edition), new Map()),
    place: memoize((id: string) => findPlace(site, node(id)), new LRUCache<string, Place>({ max: 64 })),
    codeMark,
    node,
    row: (id) => known(rows, id),
    href,
    fileHref,
    link: ({ id, anchor, url, label }) =>
      id ? { label: node(id).title, href: href(id, anchor) } : { label, href: url },
    publicUrl: (id) => (map.manifest.url ?? base) + pageHref(located(id)),
    body,
    summary: memoize((id: string) => summariseBody(node(id), () => body(id), { corpus, hrefOf }, codeMark), new Map()),
    libraryLinks: (id) => linkLibraries(body(id).libraries, base),
  };
  return site;
}

function known<T>(values: Map<string, T>, id: string): T {
  const value = values.get(id);
  if (value === undefined) throw new Error(`The map has no node "${id}".`);
  return value;
}
