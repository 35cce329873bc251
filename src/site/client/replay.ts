import { ROOT_ID } from '../../model/id.ts';
import { replayWalk } from '../../query/walk/replay.ts';
import { decodeReplay, encodeReplay } from '../../query/walk/replay-link.ts';
import type { Replay, Step } from '../../query/walk/step.ts';
import type { Walk } from '../../query/walk/summary.ts';
import type { Context } from './context.ts';
import { make, one } from './dom.ts';
import { lightRoutes } from './map.ts';

const STEP_MS = 2500;
const POLL_MS = 2000;

/** Plays the walk in the address's fragment over the map. Its strings are a stranger's, and only ever become text. */
export function enableReplay(page: HTMLElement, context: Context): void {
  const notice = one('[data-notice]', page);
  const tell = (text: string): void => void Object.assign(notice, { hidden: !text, textContent: text });
  let stop = (): void => undefined;

  const open = async (): Promise<void> => {
    stop();
    const { hash } = location;
    if (hash === '#fp-main') return;
    const decoded = decodeReplay(hash);
    one('[data-walk]', page).hidden = true;
    one('[data-hint]', page).hidden = 'replay' in decoded;
    if ('problem' in decoded) return tell(hash && decoded.problem);
    if (decoded.replay.steps.length === 0) return tell(context.wording.say('replayBroken'));
    const map = await context.map();
    const { build } = decoded.replay;
    const replies = await replayWalk(map, decoded.replay);
    if (hash !== location.hash) return;
    tell(build && build !== map.manifest.build ? context.wording.say('otherBuild') : '');
    stop = play(
      page,
      decoded.replay,
      replies.map(({ reply }) => reply.text),
      context,
    );
  };
  const tryOpen = (): Promise<void> => open().catch(() => tell(context.wording.say('loadFailed')));
  addEventListener('hashchange', tryOpen);
  void tryOpen();
  const recent = page.querySelector<HTMLElement>('[data-recent] ul');
  if (recent) void listRecentWalks(recent, context);
}

/** Shows the first step, and gives the function that stops the playing. */
function play(page: HTMLElement, { question, asOf, steps }: Replay, texts: string[], context: Context): () => void {
  const { wording } = context;
  const button = (name: string): HTMLButtonElement => one(`[data-${name}]`, page);
  let current = 0;
  let timer: ReturnType<typeof setInterval> | undefined;

  const pause = (): void => {
    clearInterval(timer);
    timer = undefined;
    button('play').textContent = wording.say('play');
  };
  const show = async (wanted: number): Promise<void> => {
    const index = Math.max(0, Math.min(wanted, steps.length - 1));
    current = index;
    if (index === steps.length - 1) pause();
    items.forEach((item, place) => {
      item.classList.toggle('goal', place === index);
      one('button', item).ariaCurrent = place === index ? 'step' : null;
    });
    one('.controls output', page).textContent = wording.say('step', { n: index + 1, total: steps.length });
    one('.terminal', page).textContent = texts[index] ?? '';
    const ids = await findStepIds(steps[index] as Step, context);
    if (index !== current) return;
    const goal = await lightRoutes(one('.map', page), ids, context);
    // Beside the player the map can move freely. Below it, on a phone, that would take the controls away.
    if (matchMedia('(min-width: 60rem)').matches)
      (goal?.querySelector('summary, a') ?? page).scrollIntoView({ block: goal ? 'center' : 'start' });
  };
  const choose = (index: number): void => {
    pause();
    void show(index);
  };
  const items = steps.map(({ tool, why, query, ids }, index) => {
    const call = make('code', {}, [`map_${tool}`, ...(ids ?? [])].join(' '));
    const reason = make('span', { className: 'line', dir: 'auto' }, why ?? query);
    return make(
      'li',
      { className: 'stop' },
      make('button', { type: 'button', onclick: () => choose(index) }, call, reason),
    );
  });

  button('previous').onclick = () => choose(current - 1);
  button('next').onclick = () => choose(current + 1);
  button('play').onclick = () => {
    if (timer) return pause();
    button('play').textContent = wording.say('pause');
    timer = setInterval(() => show(current + 1), STEP_MS);
    void show(current === steps.length - 1 ? 0 : current + 1);
  };
  one('.question', page).textContent = question ?? '';
  one('[data-date]', page).textContent = wording.say('walkedAsOf', { date: wording.day(asOf) });
  one('[data-walk] ol', page).replaceChildren(...items);
  one('[data-walk]', page).hidden = false;
  choose(0);
  return pause;
}

/** Where a step stands on this build's map: what it opened, or for a search what it found first. */
async function findStepIds({ tool, ids = [], found = [] }: Step, context: Context): Promise<string[]> {
  const map = await context.map();
  const rows = await Promise.all((tool === 'search' ? found.slice(0, 1) : ids).map((id) => map.find(id)));
  return rows.flatMap((one) => (one && one.row.id !== ROOT_ID ? one.row.id : []));
}

async function listRecentWalks(list: HTMLElement, { base, wording }: Context): Promise<void> {
  for (let shown = ''; ; await new Promise((resume) => setTimeout(resume, POLL_MS))) {
    const text = await fetch(`${base}_replay/walks.json`).then(
      (response) => (response.ok ? response.text() : shown),
      () => shown,
    );
    if (text === shown) continue;
    shown = text;
    const items = (JSON.parse(text) as Walk[]).map(({ question, asOf, build, steps, at, walk, reached }) => {
      const link = make('a', { href: `#${encodeReplay({ question, asOf, build, steps })}` }, question ?? walk);
      const time = new Date(at).toLocaleTimeString(undefined, { timeStyle: 'short' });
      return make(
        'li',
        { className: 'stop' },
        link,
        make('span', { className: 'line' }, [time, ...reached].join(' · ')),
      );
    });
    list.replaceChildren(...(items.length > 0 ? items : [make('li', {}, wording.say('nothing'))]));
  }
}
