import { today } from '../../model/day.ts';
import type { Chain, Period } from '../../model/format.ts';
import { inForce } from '../../model/period.ts';
import { standingIn } from '../../query/standing.ts';
import type { Wording } from '../labels/wording.ts';
import type { Context } from './context.ts';
import { all, make, one } from './dom.ts';

/** Says of each period on the page how it stands on the reader's own day, so a revision takes over without a rebuild. */
export function markPeriods(root: ParentNode, wording: Wording): void {
  const day = today();
  for (const element of all('[data-period]', root)) {
    const period: Period = JSON.parse(element.dataset.period ?? '{}');
    const state = inForce(period, day) ? 'inForce' : !period.ended && (period.from ?? '') > day ? 'future' : 'past';
    const past = 'replaced' in element.dataset ? 'replaced' : 'outdated';
    one('.state', element).textContent = wording.say(state === 'past' ? past : state);
    element.parentElement?.setAttribute('data-state', state);
  }
}

/** Completes the banner of a page that is not in force with what is, by the rule that agents are given too. */
export function showStanding(banner: HTMLElement, { wording, href }: Context): void {
  const { id, period, chain }: { id: string; period: Period; chain?: Chain } = JSON.parse(
    banner.dataset.standing ?? '',
  );
  const { state, current } = standingIn(chain, { id, period }, today());
  if (state === 'in-force') return;
  one('.state', banner).textContent = wording.say(state);
  const timeline = all('.timeline a');
  const links = current.map((other) => {
    if (other === null) return make('em', {}, wording.say('notPublished'));
    const title = timeline.find((link) => link.getAttribute('href') === href(other))?.textContent;
    return make('a', { className: 'go', href: href(other) }, title ?? other);
  });
  if (links.length > 0) one('.instead', banner).replaceChildren(wording.say('readInstead'), ' ', ...links);
}
