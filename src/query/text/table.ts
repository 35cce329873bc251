import { wordKey } from '../../model/cells.ts';
import type { Page, Row, Table } from '../../model/format.ts';
import { ROOT_ID } from '../../model/id.ts';
import type { PublishedMap } from '../map.ts';
import { handOffText, headerText, noticesText } from './document.ts';
import { familyText, lookUpText } from './family.ts';
import { idText, lines, paragraphs, type TextOptions } from './options.ts';
import { rowsText } from './rows.ts';
import { sectionsText } from './sections.ts';

/** An area's page is quoted above its rows up to this size. A longer one would bury them. */
const QUOTED_TOKENS = 400;

/** An area's own page and its rows. With facts, its decision tables are narrowed and all else is kept short. */
export async function tableText(map: PublishedMap, area: Row, options: TextOptions = {}): Promise<string> {
  const [table, page] = await Promise.all([map.table(area), map.page(area)]);
  const rows = table.rows.filter((row) => row.case?.area !== area.id || row.kind === 'area');
  const [before, after] = ownPage(area, page, options);
  const decisions = await decisionsText(map, table, options);
  const narrowed = table.families.length > 0 && Object.keys(options.facts ?? {}).length > 0;
  return paragraphs(
    await noticesText(map, area, options),
    await headerText(map, area, options),
    ...(narrowed ? [decisions, before] : [before, decisions]),
    rows.length > 0 &&
      lines(table.families.length > 0 ? 'Other rows:' : 'Rows:', await rowsText(map, rows, table.handOffs, options)),
    `This table speaks only of ${idText(area.id, options)}. What it lacks may be in another area of ${options.twin ? `hop 0 (${idText(ROOT_ID, options)})` : 'hop 0'}.`,
    after,
  );
}

/** An area's decision tables, as axes or narrowed by the facts given. */
export async function decisionsText(map: PublishedMap, table: Table, options: TextOptions): Promise<string> {
  const { facts = {} } = options;
  const axes = new Set(table.families.flatMap((family) => family.axes.map(({ name }) => wordKey(name))));
  const strangers = Object.keys(facts).filter((name) => !axes.has(wordKey(name)));
  const texts = table.families.map((family) =>
    Object.keys(facts).length > 0 ? lookUpText(map, family, facts, options) : familyText(map, family, options),
  );
  const members = new Set(table.families.flatMap((family) => family.members.map(({ id }) => id)));
  const handOffs = table.handOffs
    .filter(({ from }) => members.has(from))
    .map((handOff) => handOffText(handOff, options));
  return paragraphs(
    strangers.length > 0 && `Facts not used, since no decision table here has such an axis: ${strangers.join(', ')}.`,
    ...(await Promise.all(texts)),
    lines(...new Set(handOffs)),
  );
}

/** What of an area's page goes before its rows, and what after. It is quoted, so that none of it can pass for a row. */
export function ownPage(area: Row, page: Page | undefined, options: TextOptions): [before?: string, after?: string] {
  const quote = (text: string): string => (text === '' ? '' : text.replace(/^/gm, '> ').replace(/^> $/gm, '>'));
  if (!page) return [];
  if (area.tokens <= QUOTED_TOKENS) return [quote(sectionsText(page.sections))];
  if (options.twin !== undefined)
    return [undefined, paragraphs("The area's own page:", quote(sectionsText(page.sections)))];
  const opening = page.sections.slice(0, 1).filter(({ tokens }) => tokens <= QUOTED_TOKENS);
  return [
    lines(
      quote(sectionsText(opening)),
      `The area's own page is longer (~${area.tokens} tokens): map_read ${idText(area.id, options)}.`,
    ),
  ];
}
