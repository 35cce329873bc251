import { all } from './dom.ts';

/** Marks, in the table of contents, the section that is being read. */
export function followContents(): void {
  const entries = all<HTMLAnchorElement>('.contents a').map((link) => ({
    link,
    heading: document.getElementById(decodeURIComponent(link.hash.slice(1))),
  }));
  if (entries.length === 0) return;
  let due = false;
  const mark = (): void => {
    due = false;
    const current = entries.findLast(
      ({ heading }) => heading?.offsetParent && heading.getBoundingClientRect().top < 140,
    );
    for (const entry of entries) entry.link.ariaCurrent = entry === current ? 'location' : null;
  };
  addEventListener('scroll', () => {
    if (!due) requestAnimationFrame(mark);
    due = true;
  });
  mark();
}
