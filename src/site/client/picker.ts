import { today } from '../../model/day.ts';
import type { Cells, Family } from '../../model/format.ts';
import { lookUp } from '../../query/look-up.ts';
import { inlineText } from '../view/inline.ts';
import type { Context } from './context.ts';
import { all, make, one } from './dom.ts';

/** Asks a decision table's questions, and leads to the page by the same look-up that agents use. */
export function enablePicker(form: HTMLElement, { wording, href }: Context): void {
  const { family, titles }: { family: Family; titles: [id: string, title: string, address?: string][] } = JSON.parse(
    form.dataset.picker ?? '',
  );
  // The answers are codes. Without words and ranges, a code such as `1` cannot be taken for an amount.
  const axes = family.axes.map((axis) => ({ ...axis, values: axis.values.map(({ code }) => ({ code, words: [] })) }));
  const coded = { ...family, axes };
  const output = one('output', form);
  const cells = all('[data-cells]', form.parentElement ?? form);

  const update = (): void => {
    const answers = [...new FormData(form as HTMLFormElement)].flatMap(([axis, code]) =>
      code ? [[axis, String(code)] as const] : [],
    );
    const address = new URL(location.href);
    for (const { name } of axes) address.searchParams.delete(name);
    for (const [axis, code] of answers) address.searchParams.set(axis, code);
    history.replaceState(null, '', address);
    const result = lookUp(coded, Object.fromEntries(answers), today());
    form.dataset.outcome = answers.length > 0 ? result.kind : '';
    if (result.kind === 'found') {
      const [, title, address] = titles.find(([id]) => id === result.id) ?? [];
      output.replaceChildren(
        wording.say('yourPage'),
        ' ',
        make('a', { className: 'arm', href: href({ id: result.id, address }) }, title),
      );
    } else if (result.kind === 'ask')
      output.textContent = wording.say('answerMore', { ask: result.axes[0]?.ask ?? '' });
    else if (result.kind === 'gap')
      output.textContent = [wording.say('gap'), inlineText(result.note ?? '')].filter(Boolean).join(' ');
    else output.textContent = wording.say('noneInForce');

    for (const cell of cells) {
      const covered: Cells = JSON.parse(cell.dataset.cells ?? '{}');
      cell.classList.toggle(
        'lit',
        answers.length > 0 && answers.every(([axis, code]) => covered[axis]?.includes(code)),
      );
    }
  };
  // The address holds the choices, so that an answer can be shared.
  for (const [axis, code] of new URLSearchParams(location.search)) {
    const field = (form as HTMLFormElement).elements.namedItem(axis);
    if (field instanceof HTMLInputElement) field.checked = field.value === code;
    else if (field) Object.assign(field, { value: code });
  }
  form.addEventListener('change', update);
  form.addEventListener('reset', () => setTimeout(update));
  update();
}
