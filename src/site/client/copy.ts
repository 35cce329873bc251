import type { Wording } from '../labels/wording.ts';
import { all, make, one } from './dom.ts';

const LINK_OR_CODE = /(`+)[\s\S]*?\1|\]\((?![a-z][\w+.-]*:|<)([^()\s]+)\)/g;

export function enableCopying(wording: Wording): void {
  for (const block of all('.prose .code')) {
    const button = make('button', { type: 'button', className: 'copy' }, wording.say('copy'));
    copyOnClick(button, wording, async () => readCode(block));
    block.append(button);
  }
  for (const button of all('[data-twin]')) {
    copyOnClick(button, wording, async () => {
      const response = await fetch(button.dataset.twin ?? '');
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      // What is pasted elsewhere has no address to be relative to.
      const locate = (path = ''): string => new URL(path, response.url).href;
      const text = (await response.text()).replace(LINK_OR_CODE, (all, code, path) =>
        code ? all : `](${locate(path)})`,
      );
      return /^URL: /m.test(text) ? text : `URL: ${locate(button.dataset.page)}\n${text}`;
    });
  }
}

/** Deleted lines are no part of the code that a reader wants. */
function readCode(block: HTMLElement): string {
  const code = one('code', block).cloneNode(true) as HTMLElement;
  for (const row of all(':not(.language-diff) > .row.del', code)) row.remove();
  return code.textContent;
}

export function copyOnClick(button: HTMLElement, wording: Wording, text: () => Promise<string>): void {
  const label = button.textContent;
  button.ariaLive = 'polite';
  button.addEventListener('click', async () => {
    button.textContent = await write(text(), button).then(
      () => wording.say('copied'),
      () => wording.say('loadFailed'),
    );
    setTimeout(() => button.replaceChildren(label), 2000);
  });
}

async function write(text: Promise<string>, button: HTMLElement): Promise<void> {
  // Safari writes only during the click itself, so it is given the promise.
  if (isSecureContext) {
    const blob = text.then((value) => new Blob([value], { type: 'text/plain' }));
    return navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
  }
  // A site on plain HTTP has no clipboard API.
  const field = make('textarea', { className: 'sr-only', value: await text });
  button.after(field);
  field.select();
  (document as { execCommand(command: string): boolean }).execCommand('copy');
  field.remove();
  button.focus();
}
