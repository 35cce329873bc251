import { all } from './dom.ts';

/** Opens the tabs and disclosures around the place that the address names, now and whenever a link leads to one. */
export function followAnchors(): void {
  addEventListener('hashchange', revealTarget);
  // A link to the anchor that the address has already changes nothing, though its tab may have been left since.
  addEventListener('click', ({ target }) => (target as Element).closest('a')?.href === location.href && revealTarget());
  revealTarget();
}

function revealTarget(): void {
  const anchor = location.hash.slice(1);
  const target =
    anchor && all('.prose [id]').find(({ id }) => anchor === encodeURI(id) || anchor === encodeURIComponent(id));
  if (!target) return;
  // A disclosure's own anchor stands alone, just before it.
  const next = target.matches('p > :only-child:empty') && target.parentElement?.nextElementSibling;
  if (next instanceof HTMLDetailsElement) next.open = true;
  if (!target.closest('.tab, details') && !document.querySelector('.tabs')) return;
  for (let around: HTMLElement | null = target; around; around = around.parentElement) {
    if (around instanceof HTMLDetailsElement) around.open = true;
  }
  target.dispatchEvent(new Event('reveal', { bubbles: true }));
  // A tab's title is hidden, since its button stands for it.
  (target.closest('.tab > .title')?.closest('.tabs') ?? target).scrollIntoView();
}
