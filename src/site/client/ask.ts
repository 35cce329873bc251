import { today } from '../../model/day.ts';
import { ancestorsOf } from '../../model/id.ts';
import type { Route, Suggestion } from '../../query/router/result.ts';
import { periodHtml } from '../view/stops.ts';
import type { Context } from './context.ts';
import { make, one } from './dom.ts';
import { lightRoutes } from './map.ts';
import { markPeriods } from './periods.ts';

/** Runs the agents' router in the browser, lists its shortlist, and lights the way to the first on the map. */
export function enableAsk(box: HTMLElement, context: Context): void {
  const input = one<HTMLInputElement>('input', box);
  const answer = one('.answer', box);
  let latest = 0;

  const ask = async (): Promise<void> => {
    const turn = ++latest;
    box.ariaBusy = 'true';
    try {
      const [{ route }, map] = await Promise.all([import('../../query/router/route.ts'), context.map()]);
      const found = await route(map, input.value, { asOf: today() });
      const parts = await drawAnswer(found, context);
      if (turn !== latest) return;
      answer.replaceChildren(...parts);
      markPeriods(answer, context.wording);
      const best = found.outcome === 'none' ? [] : found.results.slice(0, 1).map(({ id }) => id);
      const goal = await lightRoutes(one('.map'), best, context);
      const show = (): void => goal?.querySelector<HTMLElement>('summary, a')?.focus();
      const toMap = make('button', { type: 'button', className: 'go', onclick: show }, context.wording.say('map'));
      if (goal && turn === latest) one('.verdict', answer).append(toMap);
    } catch {
      answer.replaceChildren(make('p', { className: 'verdict' }, context.wording.say('loadFailed')));
    } finally {
      box.ariaBusy = null;
    }
  };
  box.addEventListener('submit', (event) => {
    event.preventDefault();
    history.replaceState(null, '', `?${new URLSearchParams({ question: input.value })}`);
    void ask();
  });
  // The address holds the question, so it can be shared, and one sent before this script ran is not lost.
  input.value ||= new URLSearchParams(location.search).get('question') ?? '';
  if (location.search.includes('question=')) void ask();
}

async function drawAnswer({ outcome, results, ask, facts }: Route, context: Context): Promise<HTMLElement[]> {
  const { wording } = context;
  const items = await Promise.all(results.map((result) => drawResult(result, context)));
  const shown = outcome === 'match' ? 1 : 3;
  const list = (rows: HTMLElement[]): HTMLElement => make('ol', { className: 'hits' }, ...rows);
  const verdict = outcome === 'none' && results.length === 0 ? 'noResults' : outcome;
  const inferred = facts.map(({ name, value, words }) => make('small', {}, `${words} → ${name} ${value}`));
  return [
    make('p', { className: 'verdict' }, make('b', {}, wording.say(verdict)), ...inferred),
    ...(ask && outcome !== 'unclear' ? [make('p', {}, ask)] : []),
    ...(items.length > 0 ? [list(items.slice(0, shown))] : []),
    ...(items.length > shown
      ? [
          make(
            'details',
            {},
            make('summary', {}, wording.say('more', { n: items.length - shown })),
            list(items.slice(shown)),
          ),
        ]
      : []),
  ];
}

async function drawResult({ id, anchor, row }: Suggestion, context: Context): Promise<HTMLElement> {
  const map = await context.map();
  const above = await Promise.all(ancestorsOf(id).map(async (area) => (await map.row(area))?.title ?? area));
  const title = make('b', { dir: 'auto' }, row.title);
  const link = make(
    'a',
    { href: context.href(row, anchor) },
    make('small', { className: 'place' }, above.join(' › ')),
    title,
  );
  if (row.period) link.insertAdjacentHTML('beforeend', periodHtml(row.period, context.wording));
  link.append(make('span', { className: 'line', dir: 'auto' }, row.line));
  return make('li', {}, link);
}
