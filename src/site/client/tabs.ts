import { all, make } from './dom.ts';

/** Without a script, each tab's content stands under its label. This folds them into tabs. */
export function enableTabs(group: HTMLElement, number: number): void {
  const panels = all('.tab', group).filter((panel) => panel.closest('.tabs') === group);
  if (panels.length === 0) return;
  const select = (chosen: number): void => {
    for (const [index, tab] of tabs.entries()) {
      tab.ariaSelected = String(index === chosen);
      tab.tabIndex = index === chosen ? 0 : -1;
    }
    for (const [index, panel] of panels.entries()) panel.hidden = index !== chosen;
  };
  const tabs = panels.map((panel, index) => {
    const id = `fp-tab-${number}-${index}`;
    const label = panel.querySelector('.title')?.textContent || String(index + 1);
    const tab = make('button', { type: 'button', role: 'tab', id, onclick: () => select(index) }, label);
    Object.assign(panel, { role: 'tabpanel', id: `${id}-panel`, tabIndex: 0 }).setAttribute('aria-labelledby', id);
    tab.setAttribute('aria-controls', panel.id);
    return tab;
  });
  const list = make('div', { role: 'tablist' }, ...tabs);
  list.addEventListener('keydown', (event) => {
    const here = tabs.indexOf(event.target as HTMLButtonElement);
    const onward = list.matches(':dir(rtl)') ? -1 : 1;
    const next = { ArrowRight: here + onward, ArrowLeft: here - onward, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const index = (next + tabs.length) % tabs.length;
    select(index);
    tabs[index]?.focus();
  });
  group.prepend(list);
  select(0);

  const revealTarget = (): void => {
    const target = all('[id]', group).find(({ id }) => `#${encodeURIComponent(id)}` === location.hash);
    const index = panels.findIndex((panel) => panel.contains(target ?? null));
    if (index < 0) return;
    select(index);
    target?.scrollIntoView();
  };
  addEventListener('hashchange', revealTarget);
  revealTarget();
}
