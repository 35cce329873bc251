import { ancestorsOf, ROOT_ID } from '../../model/id.ts';
import { moreHtml, stopHtml } from '../view/stops.ts';
import type { Context } from './context.ts';
import { all, make } from './dom.ts';
import { markPeriods } from './periods.ts';

/** Rows added at a time, so that an area of thousands stays readable. */
const MORE_ROWS = 30;

const KEYS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** Opens areas in place, fetching each table when it is first needed. */
export function enableMap(map: HTMLElement, context: Context): void {
  const fill = async (list: HTMLElement): Promise<Element | undefined> =>
    context
      .retry(() => addRows(list, context))
      .catch(() => {
        list.append(make('li', { className: 'stop more', role: 'alert' }, context.wording.say('loadFailed')));
        return undefined;
      });
  const fillIfEmpty = (details: Element): void => {
    const list = details.querySelector<HTMLElement>(':scope[open] > [data-from="0"]');
    if (list) void fill(list);
  };
  map.addEventListener('toggle', ({ target }) => fillIfEmpty(target as Element), true);
  all('details[open]', map).forEach(fillIfEmpty);

  map.addEventListener('click', async (event) => {
    const list = (event.target as Element).closest('.more a')?.closest('ul');
    if (!list) return;
    event.preventDefault();
    (await fill(list))?.querySelector<HTMLElement>('a, summary')?.focus();
  });

  map.addEventListener('keydown', (event) => {
    const target = event.target as HTMLElement;
    const step = KEYS[event.key];
    if (step) {
      const places = all('summary, a', map).filter((place) => place.checkVisibility());
      places[places.indexOf(target) + step]?.focus();
    } else if (event.key === 'ArrowRight' || event.key === 'ArrowLeft') {
      const opening = (event.key === 'ArrowRight') !== map.matches(':dir(rtl)');
      const details = target.closest<HTMLDetailsElement>(opening ? 'details' : 'details[open]');
      if (!details) return;
      details.open = opening;
      if (!opening) details.querySelector('summary')?.focus();
    } else return;
    event.preventDefault();
  });
}

/** Adds an area's next rows, or with `wanted` just enough to show that one. Gives the first that it added. */
async function addRows(list: HTMLElement, context: Context, wanted?: string): Promise<Element | undefined> {
  const id = list.closest<HTMLElement>('[data-id]')?.dataset.id ?? ROOT_ID;
  const from = Number(list.dataset.from);
  const map = await context.map();
  const area = await map.find(id);
  const { rows } = area ? await map.table(area.row) : { rows: [] };
  // Two callers may have waited for one table.
  const end = wanted && from > 0 ? from : Math.max(from + MORE_ROWS, Number(list.dataset.from));
  const shown = new Set(all(':scope > [data-id]', list).map(({ dataset }) => dataset.id));
  const added = rows.filter((row, index) => !shown.has(row.id) && (index < end || row.id === wanted));
  const left = rows.length - shown.size - added.length;
  for (const more of all(':scope > .more', list)) more.remove();
  list.insertAdjacentHTML(
    'beforeend',
    added.map((row) => stopHtml(row, context, true)).join('') +
      (area && left > 0 ? moreHtml(area.row, left, context) : ''),
  );
  list.dataset.from = String(Math.max(end, Number(list.dataset.from)));
  markPeriods(list, context.wording);
  return list.children[shown.size];
}

let lighting: Promise<unknown> = Promise.resolve();

/** Lights the route from the post to each id, opening the areas on the way. Gives the first one's stop. */
export function lightRoutes(map: HTMLElement, ids: string[], context: Context): Promise<HTMLElement | undefined> {
  const light = async (): Promise<HTMLElement | undefined> => {
    const stopOf = (id: string): HTMLElement | undefined =>
      all('[data-id]', map).find(({ dataset }) => dataset.id === id);
    const route = new Set(ids.flatMap((id) => [...ancestorsOf(id), id]));
    for (const details of all<HTMLDetailsElement>('.lit > details', map))
      details.open = route.has(details.parentElement?.dataset.id ?? '');
    for (const element of all('.lit', map)) element.classList.remove('lit', 'goal');
    for (const id of route) {
      const list = stopOf(ancestorsOf(id).at(-1) ?? '')?.querySelector<HTMLElement>('.stops');
      if (list && !stopOf(id)) await addRows(list, context, id);
      const stop = stopOf(id);
      stop?.classList.add('lit');
      stop?.classList.toggle('goal', ids.includes(id));
      stop?.querySelector(':scope > details')?.setAttribute('open', '');
    }
    for (const mark of all('[data-mark]', map)) mark.classList.toggle('lit', route.has(mark.dataset.mark ?? ''));
    map.classList.toggle('routed', ids.length > 0);
    return ids[0] === undefined ? undefined : stopOf(ids[0]);
  };
  // One at a time, so that a slow earlier route cannot light up over a later one.
  const lit = lighting.then(light, light);
  lighting = lit;
  return lit;
}
