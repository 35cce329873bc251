import type { Page, Section } from '../model/format.ts';
import { keyOf } from '../model/id.ts';

/** The sections that an anchor, a heading or a type names, without their subsections. */
export function findSections({ sections, anchors }: Page, wanted: string): Section[] {
  const key = keyOf(wanted.replace(/^#+/, '').trim());
  const letters = (text: string): string => keyOf(text).replace(/[^\p{L}\p{M}\p{N}]+/gu, '');
  const holder = anchors.find(([anchor]) => keyOf(anchor) === key)?.[1];
  const tests: ((section: Section) => boolean)[] = [
    // A type comes first only where it is written as one, since `examples` is often an anchor as well.
    ({ type, anchor, text }) =>
      !wanted.startsWith('#') && type === key.replace(/[\s-]/g, '_') && (anchor !== '' || text !== ''),
    // Look-alike sections often share a heading, and the first one's anchor is spelt much like it.
    ({ heading }) => !wanted.startsWith('#') && key !== '' && heading === wanted.trim(),
    ({ anchor }) => keyOf(anchor) === key,
    ({ anchor }) => anchor === holder,
    ({ anchor, heading }) => letters(key) !== '' && [anchor, heading].some((name) => letters(name) === letters(key)),
  ];
  const found = tests.map((test) => sections.filter(test)).find(({ length }) => length > 0) ?? [];
  return found.filter((section) => !pathTo(sections, section).some((above) => found.includes(above)));
}

/** A section with all that stands under its heading. */
export function withSubsections(sections: Section[], section: Section): Section[] {
  const start = sections.indexOf(section);
  const end = sections.findIndex(
    (other, index) => index > start && (section.depth === 0 || other.depth <= section.depth),
  );
  return sections.slice(start, end < 0 ? undefined : end);
}

/** The headings above a section, outermost first. */
export function pathTo(sections: Section[], section: Section): Section[] {
  const path: Section[] = [];
  for (let index = sections.indexOf(section) - 1; index > 0; index--) {
    const above = sections[index] as Section;
    if (above.depth < (path[0] ?? section).depth) path.unshift(above);
  }
  return path;
}
