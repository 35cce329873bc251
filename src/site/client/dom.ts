import type { Wording } from '../labels/wording.ts';

type Child = Node | string | false | undefined;

/** Makes an element. Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function all<Found extends Element = HTMLElement>(selector: string, root: ParentNode = document): Found[] {
  return [...root.querySelectorAll<Found>(selector)];
}

/** For an element that the page's own markup always has. */
export function one<Found extends Element = HTMLElement>(selector: string, root: ParentNode = document): Found {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** A dialog that also closes on a click outside it. */
export function makeDialog(
  className: string,
  label: string,
  wording: Wording,
  head: Node[],
  body: Node[],
): HTMLDialogElement {
  const close = make('button', {
    type: 'button',
    className: 'icon close',
    ariaLabel: wording.say('close'),
    onclick: () => dialog.close(),
  });
  const dialog = make(
    'dialog',
    { className, ariaLabel: label },
    make('div', { className: 'head' }, ...head, close),
    ...body,
  );
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);
  return dialog;
}
