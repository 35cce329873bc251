import type { Context } from '../context.ts';
import { make, makeDialog } from '../dom.ts';
import { makeBox } from './box.ts';

let dialog: HTMLDialogElement | undefined;

export function openSearch(context: Context): void {
  dialog ??= makeSearchDialog(context);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector('input')?.select();
}

function makeSearchDialog(context: Context): HTMLDialogElement {
  const { wording } = context;
  const label = wording.say('search');
  const input = make('input', {
    ariaLabel: label,
    placeholder: wording.say('askHint'),
    autofocus: true,
    enterKeyHint: 'go',
    dir: 'auto',
    maxLength: 2000,
  });
  const { parts, find, settled } = makeBox(input, context);
  const box = makeDialog('search', label, wording, [input], parts);
  box.addEventListener('click', ({ target }) => (target as Element).closest('a') && box.close());
  input.addEventListener('keydown', async (event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    const typed = input.value;
    await settled();
    // A question that waits for an answer is not passed over.
    const first = box.querySelector<HTMLElement>('.choices button, .hits a');
    if (box.open && input.value === typed) first?.[first.matches('a') ? 'click' : 'focus']();
  });
  void find();
  return box;
}
