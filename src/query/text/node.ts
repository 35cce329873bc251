import { FingerpostError } from '../../model/diagnostic.ts';
import { ROOT_ID, TOPICS_ID } from '../../model/id.ts';
import type { PublishedMap } from '../map.ts';
import { backboneText } from './backbone.ts';
import { documentText } from './document.ts';
import type { TextOptions } from './options.ts';
import { tableText } from './table.ts';
import { topicsText } from './topics.ts';

/** What an agent is given at a node: hop 0 at the root, an area's table, or a document. */
export async function nodeText(map: PublishedMap, id: string, options: TextOptions = {}): Promise<string> {
  if (id === ROOT_ID) return backboneText(map, options);
  if (id === TOPICS_ID) return topicsText(map, options);
  const row = await map.row(id);
  if (!row) throw new FingerpostError(`The map has no id \`${id}\`.`);
  return row.kind === 'area' ? tableText(map, row, options) : documentText(map, row, options);
}
