import type { Branch } from '../view/tree-html.ts';
import type { Context } from './context.ts';
import { all, one } from './dom.ts';
import { markPeriods } from './periods.ts';

const KEPT = 'fingerpost-sidebar';

/** Keeps the tree where it was from page to page, fills its closed groups, and holds the focus in the phone's menu. */
export function enableSidebar(sidebar: HTMLElement, ready: Promise<Context>): void {
  const tree = one('.tree', sidebar);
  keepPlace(tree);
  sidebar.addEventListener('toggle', (event) => {
    const isOpen = event.newState === 'open';
    for (const other of all('body > :not(.page), .page > main')) other.inert = isOpen;
    if (isOpen) showCurrent(tree);
    one(isOpen ? '.nearby .close' : '.bar .menu').focus({ preventScroll: true });
  });
  matchMedia('(min-width: 60rem)').addEventListener('change', () => sidebar.hidePopover());
  // Where the fetch fails, the link that the group came with stays.
  tree.addEventListener(
    'toggle',
    async ({ target }) => fillGroup(target as HTMLElement, await ready).catch(() => {}),
    true,
  );
}

async function fillGroup(group: HTMLElement, { wording }: Context): Promise<void> {
  const [, file, place = ''] = /^(.*)#(.*)$/.exec(group.dataset.source ?? '') ?? [];
  if (!file) return;
  let branch: Branch | undefined = await (await fetch(file)).json();
  for (const step of place.split('.').filter(Boolean)) branch = branch?.items?.[Number(step)];
  if (!branch) return;
  const { groupHtml } = await import('../view/tree-html.ts');
  delete group.dataset.source;
  one('ul', group).outerHTML = groupHtml(branch, wording);
  markPeriods(group, wording);
}

/** The link that was followed stays under the pointer, though the groups above it may have closed. */
function keepPlace(tree: HTMLElement): void {
  const measure = (link?: Element | null): number | undefined => link?.getBoundingClientRect().top;
  let followed: number | undefined;
  tree.addEventListener('click', ({ target }) => {
    followed = measure((target as Element).closest('a'));
  });
  try {
    const [scrolled = 0, was]: [number?, number?] = JSON.parse(sessionStorage.getItem(KEPT) ?? '[]');
    tree.scrollTop = scrolled;
    const findDrift = (): number => (was ? (measure(tree.querySelector('[aria-current]')) ?? was) - was : 0);
    tree.scrollTop += findDrift();
    // Where the groups below it have closed, the tree needs room to scroll that far.
    if (findDrift() > 1 && tree.scrollTop > 0) one('ul', tree).style.paddingBottom = `${findDrift()}px`;
    tree.scrollTop += findDrift();
    addEventListener('pagehide', () => sessionStorage.setItem(KEPT, JSON.stringify([tree.scrollTop, followed])));
  } catch {
    // Where storage is forbidden, the page's own entry is still brought into view.
  }
  showCurrent(tree);
}

function showCurrent(tree: HTMLElement): void {
  const [own, frame] = [tree.querySelector('[aria-current]'), tree].map((element) => element?.getBoundingClientRect());
  if (own && frame && (own.bottom > Math.min(frame.bottom, innerHeight) || own.top < frame.top))
    tree.scrollTop += own.top - frame.top - frame.height / 2;
}
