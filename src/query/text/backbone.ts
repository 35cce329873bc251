import { nameOf, ROOT_ID, TOPICS_ID } from '../../model/id.ts';
import { lettersOf } from '../../text/one-line.ts';
import type { PublishedMap } from '../map.ts';
import { handOffText, noticesText } from './document.ts';
import { editionsText } from './editions.ts';
import { idText, lines, paragraphs, type TextOptions } from './options.ts';
import { sharedAgesText } from './row.ts';
import { rowsText } from './rows.ts';
import { decisionsText, ownPage, unusedFactsText } from './table.ts';

const MOST_NAMED = 40;

/** Hop 0 as ids and titles, beside a clear fit. Without its lines it cannot show that the map lacks anything. */
export function briefBackboneText({ manifest }: PublishedMap, options: TextOptions, how: string): string {
  const named = manifest.backbone.slice(0, MOST_NAMED).map(({ id, title }) => {
    const isPlain = lettersOf(title) === lettersOf(nameOf(id));
    return idText(id, options) + (isPlain ? '' : ` ${title}`);
  });
  const rest = manifest.backbone.length - named.length;
  return `Hop 0 of ${manifest.title}, without its lines: ${named.join('; ')}${rest > 0 ? `; and ${rest} more` : ''}.\nBefore you say "not here", get its lines: ${how}`;
}

/** Hop 0: one row for each top-level area. Only this text may say that the map lacks something. */
export async function backboneText(map: PublishedMap, options: TextOptions = {}): Promise<string> {
  const { title, description, root, backbone, introduction, topics } = map.manifest;
  const [table, page] = await Promise.all([map.table(root), map.page(root)]);
  const [before, after] = options.twin === undefined ? [] : ownPage(root, page, options);
  const more = [
    options.twin === undefined && root.tokens > 0 && `${idText(ROOT_ID, options)} introduces the map`,
    introduction && `${idText(introduction, options)} introduces what it holds`,
    topics && `${idText(TOPICS_ID, options)} lists its concepts and the pages that explain them`,
  ].filter(Boolean);
  const ages = sharedAgesText(backbone);
  const lastStep = options.twin === undefined ? ', and map_search finds nothing either' : '';
  return paragraphs(
    await noticesText(map, root, options),
    lines(`# ${title}`, description, ...(page?.handOffs ?? []).map((handOff) => handOffText(handOff, options))),
    before,
    lines(
      'Hop 0, all that this map holds:',
      await rowsText(map, backbone, table.handOffs, { ...options, ageless: ages !== undefined }),
      ages,
      editionsText(map, ROOT_ID, options),
    ),
    unusedFactsText([table], options),
    await decisionsText(map, table, options),
    lines(
      more.length > 0 && `${more.join('; ')}.`,
      `If no row fits the question${lastStep}, the answer is not in this map${options.under ? '' : ': say so'}.`,
    ),
    after,
  );
}
