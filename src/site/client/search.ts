import { today } from '../../model/day.ts';
import { inForce } from '../../model/period.ts';
import { searchFolder } from '../search-parts.ts';
import { withoutWordGaps, withWordGaps } from '../unspaced.ts';
import { periodHtml } from '../view/stops.ts';
import type { Context } from './context.ts';
import { all, make, makeDialog } from './dom.ts';
import { markPeriods } from './periods.ts';

interface Hit {
  raw_url: string;
  excerpt: string;
  meta: { title: string; place?: string; period?: string; replaced?: string };
  sub_results: { title: string; excerpt: string; anchor?: { id: string }; locations: number[] }[];
}

interface Pagefind {
  mergeIndex(address: string): Promise<void>;
  filters(): Promise<{ area?: Record<string, number> }>;
  search(term: string, options: object): Promise<{ results: { data(): Promise<Hit> }[] }>;
}

const PAGE = 8;
const PAUSE_MS = 80;

let dialog: HTMLDialogElement | undefined;

export function openSearch(context: Context): void {
  dialog ??= searchDialog(context);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector('input')?.select();
}

function searchDialog(context: Context): HTMLDialogElement {
  const { wording, base } = context;
  const label = wording.say('search');
  const input = make('input', {
    ariaLabel: label,
    placeholder: label,
    autofocus: true,
    enterKeyHint: 'go',
    dir: 'auto',
  });
  const area = make('select', { ariaLabel: wording.say('area') }, new Option(wording.say('allAreas'), ''));
  const status = make('output');
  const list = make('ol', { className: 'hits' });
  const more = make('button', { type: 'button', hidden: true }, wording.say('showMore'));
  const body = [make('div', { className: 'filters' }, status, area), make('div', { className: 'found' }, list, more)];
  const box = makeDialog('search', label, wording, [input], body);

  const engine = loadEngine(base);
  const fail = (): void => status.replaceChildren(wording.say('loadFailed'));
  engine
    .then((pagefind) => pagefind.filters())
    .then((filters) => area.append(...Object.keys(filters.area ?? {}).map((name) => new Option(name, name))), fail);

  let latest = 0;
  const search = async (count: number): Promise<void> => {
    const turn = ++latest;
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    if (turn !== latest) return;
    const term = withWordGaps(input.value).trim();
    const filters = area.value ? { area: area.value } : {};
    const { results } = term ? await (await engine).search(term, { filters }) : { results: [] };
    const hits = await Promise.all(results.slice(0, count).map((result) => result.data()));
    if (turn !== latest) return;
    // Revisions look alike to a search. Among each lot of results, those that are in force come first.
    const rankOf = (hit: Hit): number =>
      Math.floor(hits.indexOf(hit) / PAGE) * 2 + Number(!inForce(JSON.parse(hit.meta.period || '{}'), today()));
    list.replaceChildren(...hits.toSorted((a, b) => rankOf(a) - rankOf(b)).map((hit) => drawHit(hit, context)));
    markPeriods(list, wording);
    status.textContent =
      term && (results.length > 0 ? wording.say('results', { n: results.length }) : wording.say('noResults'));
    more.hidden = results.length <= count;
    if (count > PAGE) all('a', list)[count - PAGE]?.focus();
  };
  for (const field of [input, area]) field.addEventListener('input', () => search(PAGE).catch(fail));
  more.addEventListener('click', () => search(list.children.length + PAGE).catch(fail));
  list.addEventListener('click', () => box.close());

  box.addEventListener('keydown', (event) => {
    if (event.isComposing || event.target === area) return;
    const places = [input, ...all('a', list)];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === 'Enter' && event.target === input) places[1]?.click();
    else if (step) places[places.indexOf(event.target as HTMLElement) + step]?.focus();
    else return;
    event.preventDefault();
  });
  return box;
}

async function loadEngine(base: string): Promise<Pagefind> {
  const pagefind: Pagefind = await import(/* @vite-ignore */ `${base}${searchFolder(0)}/pagefind.js`);
  const parts = Number(all('[data-search]')[0]?.dataset.search);
  for (let part = 1; part < parts; part++) await pagefind.mergeIndex(`${base}${searchFolder(part)}/`);
  return pagefind;
}

/** A hit leads to the section with the most matches. Pagefind escapes the excerpt, and adds only `<mark>`. */
function drawHit({ raw_url, excerpt, meta, sub_results }: Hit, { base, wording }: Context): HTMLElement {
  const best = sub_results.toSorted((a, b) => b.locations.length - a.locations.length)[0];
  const section = best?.anchor ? best : undefined;
  const href = base + raw_url.slice(1) + (section ? `#${encodeURIComponent(section.anchor?.id ?? '')}` : '');
  const title = make(
    'b',
    { dir: 'auto' },
    meta.title,
    section && make('span', {}, ` › ${withoutWordGaps(section.title)}`),
  );
  const link = make('a', { href }, make('small', { className: 'place' }, meta.place), title);
  if (meta.period)
    link.insertAdjacentHTML(
      'beforeend',
      periodHtml(JSON.parse(meta.period), wording, meta.replaced && JSON.parse(meta.replaced)),
    );
  link.append(
    make('span', { className: 'line', dir: 'auto', innerHTML: withoutWordGaps(section?.excerpt ?? excerpt) }),
  );
  return make('li', {}, link);
}
