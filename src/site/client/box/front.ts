import type { Route } from '../../../query/router/result.ts';
import type { Context } from '../context.ts';
import { make, one } from '../dom.ts';
import { lightRoutes } from '../map.ts';
import type { Box } from './box.ts';

/** The box as it stands on the front page, where it also lights the way to its answer on the map. */
export function enableAsk(frame: HTMLElement, context: Context): void {
  const input = one<HTMLInputElement>('input', frame);
  const answer = one('.answer', frame);
  const light = async (found?: Route): Promise<void> => {
    // The address holds the question, so that it can be shared.
    history.replaceState(
      null,
      '',
      input.value ? `?${new URLSearchParams({ question: input.value })}` : location.pathname,
    );
    answer.hidden = !input.value.trim();
    const verdict = answer.querySelector('.verdict');
    const goal = await lightRoutes(one('.map'), found?.results.slice(0, 1).map(({ id }) => id) ?? [], context).catch(
      () => undefined,
    );
    const show = (): void => goal?.querySelector<HTMLElement>('summary, a')?.focus();
    if (goal)
      verdict?.append(make('button', { type: 'button', className: 'go', onclick: show }, context.wording.say('map')));
  };
  let box: Promise<Box> | undefined;
  const ask = async (): Promise<void> => {
    box ??= import('./box.ts').then(({ makeBox }) => makeBox(input, context, light));
    try {
      const { parts, find } = await box;
      answer.replaceChildren(...parts);
      await find();
    } catch {
      box = undefined;
      answer.replaceChildren(make('p', { role: 'alert' }, context.wording.say('searchUnavailable')));
    }
  };
  input.addEventListener('input', ask, { once: true });
  frame.addEventListener('submit', (event) => {
    event.preventDefault();
    void ask();
  });
  // A question that was typed or sent before this script ran is not lost.
  input.value ||= new URLSearchParams(location.search).get('question') ?? '';
  if (input.value) void ask();
}
