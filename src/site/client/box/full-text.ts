import { splitWords } from '../../../text/words.ts';
import { searchFolder } from '../../search-parts.ts';
import type { RecordNotes } from '../../search-record.ts';
import { withoutWordGaps, withWordGaps } from '../../unspaced.ts';
import { all } from '../dom.ts';
import type { Hit } from './hit.ts';

interface Fragment {
  raw_url: string;
  content: string;
  excerpt: string;
  meta: { title: string };
  sub_results: { title: string; excerpt: string; anchor?: { id: string }; locations: number[] }[];
}

interface Pagefind {
  options(options: object): Promise<void>;
  mergeIndex(address: string): Promise<void>;
  search(term: string, options: object): Promise<{ results: { data(): Promise<Fragment> }[] }>;
}

export interface Scope {
  area?: string;
  /** The chosen edition, then the default of each other set. */
  editions: number[];
}

let engine: Promise<Pagefind> | undefined;
let failures = 0;

async function loadEngine(base: string): Promise<Pagefind> {
  const folder = base + searchFolder(0);
  // A browser remembers that an import failed, and Pagefind that a fetch did, so each new try has a new address.
  const pagefind: Pagefind = await import(/* @vite-ignore */ `${folder}/pagefind.js${failures ? `?${failures}` : ''}`);
  await pagefind.options({ basePath: `${folder}/`, noWorker: true });
  const parts = Number(all('[data-search]')[0]?.dataset.search);
  await Promise.all(
    Array.from({ length: parts - 1 }, (_, at) => pagefind.mergeIndex(`${base}${searchFolder(at + 1)}/`)),
  );
  return pagefind;
}

// Pagefind takes a file that it could not fetch for one with no matches, so its fetches are watched.
const plainFetch = fetch;
globalThis.fetch = (...args) => {
  const fetching = plainFetch(...args);
  if (String(args[0]).includes(`/${searchFolder(0)}/`)) fetching.then(({ ok }) => ok || forgetEngine(), forgetEngine);
  return fetching;
};

function forgetEngine(): void {
  failures++;
  engine = undefined;
}

/** The pages that have all of the words, or the quoted phrase. Throws where the index cannot be fetched. */
export async function searchText(
  base: string,
  query: string,
  scope: Scope,
  count: number,
): Promise<{ hits: Hit[]; total: number }> {
  const before = failures;
  engine ??= loadEngine(base);
  engine.catch(forgetEngine);
  const edition = scope.editions.length > 0 ? { any: [...scope.editions.map(String), 'none'] } : undefined;
  const filters = { ...(scope.area && { area: scope.area }), ...(edition && { edition }) };
  const term = withWordGaps(query.replace(/[“”„]/g, '"')).trim();
  const { results } = await (await engine).search(term, { filters });
  const fragments = await Promise.all(results.slice(0, count).map((result) => result.data()));
  if (failures > before) throw new Error('The index could not be fetched.');
  // For a word that no page has, Pagefind settles for its first letters, even for one.
  const stems = splitWords(term).map((word) => word.slice(0, Math.max(3, Math.ceil(word.length * 0.55))));
  const kept = fragments.filter(({ content }) => stems.every((stem) => splitWords(content).join(' ').includes(stem)));
  return {
    hits: kept.map((fragment) => readHit(fragment, base, scope.editions[0])),
    total: kept.length < fragments.length ? kept.length : results.length,
  };
}

/** A hit leads to the section with the most matches. Pagefind escapes the excerpt, and adds only `<mark>`. */
function readHit({ raw_url, excerpt, meta, sub_results }: Fragment, base: string, edition = -1): Hit {
  const [path = '', written = ''] = raw_url.slice(1).split('?');
  const { also, ...notes }: RecordNotes = JSON.parse(decodeURIComponent(written));
  const best = sub_results.toSorted((a, b) => b.locations.length - a.locations.length)[0];
  const section = best?.anchor ? best : undefined;
  const html = withoutWordGaps(section?.excerpt ?? excerpt);
  const marked = [...html.matchAll(/<mark>([^<&]+)/g)].flatMap(
    ([, word = '']) => word.match(/[\p{L}\p{N}](.*[\p{L}\p{N}])?/u)?.[0] ?? [],
  );
  return {
    ...notes,
    page: base + (also?.[edition] ?? path),
    anchor: section?.anchor?.id,
    title: meta.title,
    section: section && withoutWordGaps(section.title),
    html,
    marked,
  };
}
