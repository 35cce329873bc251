import { ROOT_ID, TOPICS_ID } from '../../model/id.ts';
import type { PublishedMap } from '../map.ts';
import { handOffText, noticesText } from './document.ts';
import { idText, lines, paragraphs, type TextOptions } from './options.ts';
import { sharedAgesText } from './row.ts';
import { rowsText } from './rows.ts';
import { decisionsText, ownPage, unusedFactsText } from './table.ts';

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
