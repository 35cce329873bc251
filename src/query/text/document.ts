import { describeCells } from '../../model/cells.ts';
import { FingerpostError } from '../../model/diagnostic.ts';
import type { HandOff, Page, Row } from '../../model/format.ts';
import { parentOf, ROOT_ID } from '../../model/id.ts';
import { pageHref } from '../../model/paths.ts';
import type { PublishedMap } from '../map.ts';
import { findSections } from '../sections.ts';
import { idText, lines, paragraphs, referenceText, rootFrom, type TextOptions } from './options.ts';
import { revisionsText, standingNotice } from './revisions.ts';
import { agesText, periodText } from './row.ts';
import { excerptText, outlineText, reviewText, sectionsText } from './sections.ts';

/** A page past this size does not fit one reply, so it opens with its outline. */
const LONG_PAGE_TOKENS = 1400;

export interface DocumentOptions extends TextOptions {
  /** An anchor (best with its `#`), a heading or a type. */
  section?: string;
}

/** A document under its header, or the sections of it that were asked for. */
export async function documentText(map: PublishedMap, row: Row, options: DocumentOptions = {}): Promise<string> {
  const page = await map.page(row);
  const header = paragraphs(await noticesText(map, row, options), await headerText(map, row, options));
  if (!page) return paragraphs(header, 'This area has no page of its own. Its table lists what it holds.');
  if (options.section === undefined) {
    return paragraphs(
      header,
      row.tokens > LONG_PAGE_TOKENS && outlineText(page),
      '---',
      sectionsText(page.sections) || '(The page has no text.)',
    );
  }
  const found = findSections(page, options.section);
  if (found.length === 0) {
    throw new FingerpostError(
      lines(
        `${idText(row.id, options)} has no section "${options.section}".`,
        outlineText(page) ?? 'It has no headings: read it whole.',
      ),
    );
  }
  return paragraphs(header, '---', ...found.map((section) => excerptText(page, section)));
}

/** What no part of a page is served without: that it is not in force, is disputed, or holds no text of its own. */
export async function noticesText(map: PublishedMap, row: Row, options: TextOptions): Promise<string> {
  const [page, chain] = await Promise.all([map.page(row), map.chain(row)]);
  return lines(
    standingNotice(row, chain, options),
    page?.livesAt &&
      `TEXT KEPT ELSEWHERE: this page only points to ${referenceText(page.livesAt, options)}. Give that as the source, and do not use a neighbouring document in its place.`,
    ...(page?.strayDisputes ?? []).map(
      (dispute) => `DISPUTED, in a section that has since been renamed or removed: ${dispute}`,
    ),
  );
}

/** What an agent should know of a page before it relies on it, and how to cite it. */
export async function headerText(map: PublishedMap, row: Row, options: TextOptions): Promise<string> {
  const [page, chain] = await Promise.all([map.page(row), map.chain(row)]);
  const site = map.manifest.url ?? options.siteUrl;
  const parent = parentOf(row.id);
  const disputed = page?.sections.filter(({ review }) => review?.state === 'disputed') ?? [];
  return lines(
    `# ${row.title}`,
    `id: \`${row.id}\`${parent && (options.twin || parent !== ROOT_ID) ? `, in ${idText(parent, options)}` : ''}`,
    `${row.drafted ? 'Drafted line' : 'Line'}: ${row.line}`,
    site ? `URL: ${site}${pageHref(row.id)}` : page && `Source: ${page.source.path}`,
    `${page?.owner.length ? `Owner: ${page.owner.join(', ')}` : 'No owner named'}; ${agesText(row)}`,
    row.period && (chain ? revisionsText(row, chain, options) : `Period: ${periodText(row.period, options)}`),
    await conditionsText(map, row, options),
    ...(page?.handOffs ?? []).map((handOff) => handOffText(handOff, options)),
    ...disputed.map(reviewText),
    page && topicLines(page, options),
    options.twin !== undefined &&
      page?.sections.some(({ text }) => /\]\(<?(id:|_files\/)/.test(text)) &&
      linksNote(options.twin),
  );
}

export function handOffText({ when, go }: HandOff, options: TextOptions): string {
  return `Not covered here: ${when} → ${referenceText(go, options)}`;
}

function linksNote(twin: string): string {
  return `Links: id:X is at ${rootFrom(twin)}X.md, and _files/ at ${rootFrom(twin)}_files/`;
}

async function conditionsText(map: PublishedMap, row: Row, options: TextOptions): Promise<string | undefined> {
  const area = row.case && (await map.row(row.case.area));
  const family = area && (await map.table(area)).families.find(({ name }) => name === row.case?.family);
  const spans = family?.members.find(({ id }) => id === row.id)?.spans;
  if (!area || !family || !spans) return undefined;
  const differ = new Set(spans.map(({ period }) => JSON.stringify(period))).size > 1;
  const cases = spans.map(
    ({ cells, period }) => describeCells(family.axes, cells, true) + (differ ? `, ${periodText(period, options)}` : ''),
  );
  return `Applies only to: ${cases.join('; ')}. Other cases: the table of ${idText(area.id, options)}`;
}

function topicLines({ topics, sources }: Page, options: TextOptions): string {
  return lines(
    topics.length > 0 && `Topics: ${topics.join(', ')}`,
    sources.length > 0 && `Sources: ${sources.map((source) => referenceText(source, options)).join('; ')}`,
  );
}
