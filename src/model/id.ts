export const ROOT_ID = 'index';
export const TOPICS_ID = '_topics';

const DOCUMENT_EXTENSION = /\.(md|mdx|markdown)$/i;

export function isDocumentPath(path: string): boolean {
  return DOCUMENT_EXTENSION.test(path);
}

/** A file's path as an id: no extension, case and dots kept, in NFC. */
export function stemOf(path: string): string {
  return path.replace(DOCUMENT_EXTENSION, '').normalize('NFC');
}

/** The area that a page would speak for: the folder of an `index` or `README`, else the folder of its own name. */
export function areaOfPage(path: string): string {
  return stemOf(path).replace(/(^|\/)(_?index|readme)$/i, '') || ROOT_ID;
}

/** The form in which ids, aliases and anchors are compared. */
export function keyOf(id: string): string {
  return id.normalize('NFC').toLowerCase();
}

export function nameOf(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}

export function parentOf(id: string): string | undefined {
  if (id === ROOT_ID) return undefined;
  const slash = id.lastIndexOf('/');
  return slash < 0 ? ROOT_ID : id.slice(0, slash);
}

/** The areas above an id, from the top-level one down. The root is not among them. */
export function ancestorsOf(id: string): string[] {
  const ancestors: string[] = [];
  for (let end = id.indexOf('/'); end >= 0; end = id.indexOf('/', end + 1)) ancestors.push(id.slice(0, end));
  return ancestors;
}

export function isWithin(id: string, area: string): boolean {
  return area === ROOT_ID || id === area || id.startsWith(`${area}/`);
}

/** An id as people and agents also write it: with slashes around it, an extension, or `/index`. */
export function tidyId(text: string): string {
  const path = text.trim().replace(/^id:/, '').replaceAll('\\', '/').split('/');
  const id = stemOf(path.filter((part) => part !== '' && part !== '.').join('/'));
  return id.replace(/(^|\/)(_?index|readme)(\.html?)?$/i, '') || ROOT_ID;
}

/** The ways to read `id#anchor`, likeliest first: an id may hold a `#` itself, as `C#` does. */
export function splitAnchor(reference: string): { id: string; anchor?: string }[] {
  const hash = reference.lastIndexOf('#');
  if (hash < 0) return [{ id: reference }];
  const anchor = reference.slice(hash + 1);
  return [{ id: reference }, { id: reference.slice(0, hash), ...(anchor && { anchor }) }];
}

export function withAnchor(id: string, anchor: string | undefined): string {
  return anchor ? `${id}#${anchor}` : id;
}

/** Orders text with numbers by value (`v2` before `v10`), the same in every locale and runtime. */
export function compareIds(a: string, b: string): number {
  const pad = (text: string): string => text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, '0'));
  const [left, right] = [pad(a), pad(b)];
  if (left !== right) return left < right ? -1 : 1;
  return a < b ? -1 : Number(a > b);
}
