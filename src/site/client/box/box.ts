import { today } from '../../../model/day.ts';
import { inForce } from '../../../model/period.ts';
import type { Facts } from '../../../query/look-up.ts';
import type { Route } from '../../../query/router/result.ts';
import { splitWords } from '../../../text/words.ts';
import type { Context } from '../context.ts';
import { all, make } from '../dom.ts';
import { markPeriods } from '../periods.ts';
import { type Answer, askRouter, drawVerdict } from './answer.ts';
import { type Filters, makeFilters } from './filters.ts';
import { searchText } from './full-text.ts';
import { drawHit, type Hit } from './hit.ts';

const PAGE = 8;
const PAUSE_MS = 120;

export interface Box {
  parts: HTMLElement[];
  /** Ends when the results of what the field now holds are shown. */
  find(): Promise<void>;
  settled(): Promise<void>;
}

/** One field for questions and for words: the router's answer first, then the full text, with no page twice. */
export function makeBox(input: HTMLInputElement, context: Context, onRouted?: (found?: Route) => void): Box {
  const { wording, base } = context;
  const status = make('output');
  const bar = make('div', { className: 'filters' }, status);
  const routed = make('div', { className: 'routed' });
  const list = make('ol', { className: 'hits' });
  const more = make('button', { type: 'button', hidden: true }, wording.say('showMore'));
  const results = make('div', { className: 'found' }, routed, list, more);
  let filters: Filters | undefined;
  let answered: Facts = {};
  let latest = 0;
  let running = Promise.resolve();

  const openFilters = async (): Promise<void> => {
    const { manifest } = await context.map();
    if (filters) return;
    filters = makeFilters(manifest, wording);
    for (const field of filters.fields) field.addEventListener('input', () => find());
    bar.append(...filters.fields);
  };
  const choose = (axis: string, code: string): void => {
    answered = { ...answered, [axis]: code };
    void find().then(() => all('button, a', routed)[0]?.focus());
  };

  const search = async (count: number, pause: number): Promise<void> => {
    const turn = ++latest;
    results.ariaBusy = 'true';
    await new Promise((resume) => setTimeout(resume, pause));
    await openFilters().catch(() => {});
    if (turn !== latest) return;
    const query = input.value.trim();
    const { scope, facts } = filters?.read() ?? { scope: { editions: [] }, facts: {} };
    const isPhrase = /^["“„].*["”“]$/.test(query);
    const asking =
      query && !isPhrase
        ? context.retry(() => askRouter(context, query, { ...facts, ...answered }, scope.area))
        : undefined;
    const searchAll = async (): ReturnType<typeof searchText> => {
      const typed = query
        ? await searchText(base, query, scope, count).catch(() => searchText(base, query, scope, count))
        : { hits: [], total: 0 };
      const { corrections = [] } = (await asking?.catch(() => undefined))?.found ?? {};
      const meant = new Map(corrections);
      if (typed.total > 0 || meant.size === 0) return typed;
      return searchText(
        base,
        splitWords(query)
          .map((word) => meant.get(word) ?? word)
          .join(' '),
        scope,
        count,
      );
    };
    const [answer, text] = await Promise.allSettled([asking, searchAll()]);
    if (turn !== latest) return;

    const given = answer.status === 'fulfilled' && answer.value?.hits.length ? answer.value : undefined;
    const { hits = [], total = 0 } = text.status === 'fulfilled' ? text.value : {};
    const rest = show(given, hits);
    const n = total - (hits.length - rest) + (given?.hits.length ?? 0);
    const hasFailed = answer.status === 'rejected' || text.status === 'rejected';
    status.textContent = query && wording.say(hasFailed ? 'searchUnavailable' : n > 0 ? 'results' : 'noResults', { n });
    more.hidden = total <= count;
    more.onclick = () => search(count + PAGE, 0).then(() => all('a', list)[rest]?.focus());
    if (count === PAGE) results.scrollTop = 0;
    results.ariaBusy = null;
    onRouted?.(given?.found);
  };

  /** Gives the number of full-text hits that are shown. */
  const show = (answer: Answer | undefined, hits: Hit[]): number => {
    const draw = (some: Hit[]): HTMLElement[] => some.map((hit) => drawHit(hit, wording));
    const rows = answer
      ? [...drawVerdict(answer, context, choose), make('ol', { className: 'hits' }, ...draw(answer.hits))]
      : [];
    // Revisions look alike to a search. Among each lot of results, those that are in force come first.
    const rank = (hit: Hit): number =>
      Math.floor(hits.indexOf(hit) / PAGE) * 2 + Number(!inForce(hit.period ?? {}, today()));
    const rest = hits
      .filter(({ page }) => !answer?.hits.some((hit) => hit.page === page))
      .sort((a, b) => rank(a) - rank(b));
    routed.replaceChildren(...rows);
    list.replaceChildren(...draw(rest));
    markPeriods(results, wording);
    return rest.length;
  };

  const find = (pause = 0): Promise<void> => {
    running = search(PAGE, pause);
    return running;
  };
  const settled = async (): Promise<void> => {
    for (let awaited: unknown; awaited !== running; await awaited) awaited = running;
  };
  input.addEventListener('input', () => {
    answered = {};
    void find(PAUSE_MS);
  });
  const move = (event: KeyboardEvent): void => {
    const places = [input, ...all('a', results)];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    places[places.indexOf(event.target as HTMLElement) + step]?.focus();
  };
  for (const element of [input, results]) (element as HTMLElement).addEventListener('keydown', move);
  return { parts: [bar, results], find, settled };
}
