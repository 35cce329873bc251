import { keyOf } from '../../model/id.ts';
import type { PublishedMap } from '../map.ts';
import type { DocumentOptions } from './document.ts';
import { idText, lines, paragraphs, referenceText } from './options.ts';
import { periodText } from './row.ts';

/** The index of concepts, or with `section` one of them: the pages that explain each, and where it came from. */
export async function topicsText(map: PublishedMap, options: DocumentOptions = {}): Promise<string> {
  const { topics } = await map.topics();
  const loose = (name: string): string =>
    keyOf(name)
      .replace(/^#/, '')
      .replace(/[\s-]+/g, ' ');
  const asked = topics.filter(({ name }) => loose(name) === loose(options.section ?? ''));
  const entries = (asked.length > 0 ? asked : topics).map(async ({ name, pages }) => {
    const items = pages.map(async ({ id, sources }) => {
      const row = await map.row(id);
      const notes = [
        row?.period && periodText(row.period, options),
        sources.length > 0 && `from ${sources.map((source) => referenceText(source, options)).join(', ')}`,
      ].filter(Boolean);
      return `- ${idText(id, options)} ${row?.title ?? ''}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
    });
    return lines(`## ${name}`, ...(await Promise.all(items)));
  });
  return paragraphs(
    '# Topics',
    topics.length === 0
      ? 'No page of this map names its topics.'
      : 'Concepts that pages name as their topics. A page may speak of a concept without naming it here.',
    options.section !== undefined && asked.length === 0 && `None is called "${options.section}". These are all:`,
    ...(await Promise.all(entries)),
  );
}
