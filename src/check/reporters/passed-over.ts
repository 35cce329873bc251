import { counted, listed } from '../wording.ts';
import { printable } from './frame.ts';

const OTHER_DOCUMENT = /\.(docx?|odt|rtf|pdf|html?|rst|adoc|asciidoc)$/i;
const NAMED = 12;

/** Whether a file holds a document in a format that does not become a page. */
export function isOtherDocument(path: string): boolean {
  return OTHER_DOCUMENT.test(path);
}

/** The note on documents that are not in the map, or nothing. It is no diagnostic, so it never fails a run. */
export function reportPassedOver(assets: string[], { all = false }: { all?: boolean } = {}): string {
  const files = assets.filter(isOtherDocument).map(printable);
  if (files.length === 0) return '';
  const names = listed(files, all ? files.length : NAMED);
  const rest = !all && files.length > NAMED ? ' (check --all names each)' : '';
  return (
    `Passed over ${counted(files.length, 'document file')}: ${names}${rest}.\n` +
    'Only Markdown and MDX become pages. A file that a page links to is published as an attachment, but is not searched.\n'
  );
}
