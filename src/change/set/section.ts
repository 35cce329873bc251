import { type NamedSection, sectionsNamed } from '../../model/section-names.ts';
import { nearest } from '../../text/nearest.ts';
import { Refusal } from './refusal.ts';

/** What a store tells the executor of a page. */
export interface StoredPage {
  /** What to call it in a refusal. */
  name: string;
  title?: string;
  sections: (NamedSection & { depth: number })[];
  /** The sections that are disputed, as their reviews name them. */
  disputes: string[];
}

/** The one section that a decision names. */
export function chooseSection({ name: place, sections, title }: StoredPage, name: string): NamedSection {
  const found = sectionsNamed(sections, name, title);
  if (found[0] && found.length === 1) return found[0];
  if (found.length > 1) {
    const choices = found.slice(0, 20).map((section) => {
      const above = sections.slice(1, sections.indexOf(section)).findLast(({ depth }) => depth < section.depth);
      return `"#${section.anchor}"${above ? ` (under "${above.heading}")` : ''}`;
    });
    throw new Refusal(
      `${place} has ${found.length} sections named "${name}".`,
      `Give "section" the anchor of one. In the page's order, they are: ${choices.join(', ')}.`,
    );
  }
  const headings = sections.flatMap(({ heading }) => heading || []);
  const [near] = nearest(name, headings);
  const hint = near ? `Did you mean "${near}"?` : `Its sections are: ${['top', ...headings.slice(0, 20)].join('; ')}.`;
  throw new Refusal(`${place} has no section "${name}".`, hint);
}
