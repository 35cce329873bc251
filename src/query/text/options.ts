import type { Day } from '../../model/day.ts';
import type { Edition, Reference } from '../../model/format.ts';
import { ROOT_ID, withAnchor } from '../../model/id.ts';
import { encodePath, twinPath } from '../../model/paths.ts';
import type { Facts } from '../look-up.ts';

/** Who the text is for. The words are the same for all; only dates, links and the next step differ. */
export interface TextOptions {
  /** The day asked about. Without one, every revision is listed with its period. */
  date?: Day;
  /** The id whose twin this is. Ids then become links, and no tool is named. */
  twin?: string;
  /** What the links of a twin begin with. */
  twinRoot?: string;
  facts?: Facts;
  /** Those of `facts` that the walk or the server gave, and not this call. */
  walkFacts?: Facts;
  /** Those that the walk asked for. */
  editions?: Edition[];
  /** Where the site is, ending in a slash, when the map itself does not say. */
  siteUrl?: string;
  /** The map's name, where a server has several. Its ids then begin with it. */
  under?: string;
}

/** An id as a call must spell it. */
export function shownId(id: string, { under }: TextOptions): string {
  if (!under) return id;
  return id === ROOT_ID ? under : `${under}/${id}`;
}

/** A page's text, with the ids in its links as a call must spell them. */
export function withShownLinks(text: string, { under }: TextOptions): string {
  return under ? text.replace(/\]\(<?id:/g, (opening) => `${opening}${under}/`) : text;
}

/** The way from a twin back to the root of the output. */
export function rootFrom(twin: string): string {
  return '../'.repeat(twin.split('/').length - 1);
}

/** Every id in an agent's text is written here. Null stands for a page that this audience may not see. */
export function idText(id: string | null, options: TextOptions, anchor?: string): string {
  const { twin } = options;
  if (id === null) return 'a revision that is not available here';
  const code = `\`${withAnchor(shownId(id, options), anchor)}\``;
  return twin === undefined ? code : `[${code}](${options.twinRoot ?? rootFrom(twin)}${encodePath(twinPath(id))})`;
}

export function referenceText({ id, anchor, label }: Reference, options: TextOptions): string {
  return id === undefined ? label : idText(id, options, anchor);
}

/** Joins the parts that have something to say into paragraphs. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
