import type { Row } from '../../../model/format.ts';
import { ROOT_ID } from '../../../model/id.ts';
import { backboneText } from '../../text/backbone.ts';
import { type Block, blocksOf } from '../../text/blocks.ts';
import { idText, lines, type TextOptions } from '../../text/options.ts';
import { rowText } from '../../text/row.ts';
import { tableBlocks } from '../../text/table.ts';
import { topicsText } from '../../text/topics.ts';
import { factsOf } from '../arguments.ts';
import { textOptionsOf } from '../atlas.ts';
import { type Call, pageOf, type Result } from '../call.ts';
import { keyOfTarget, type Target, targetsOf, visitsOf } from '../targets.ts';

/** An area's table, or one working table of several. */
export async function tableStep(call: Call): Promise<Result> {
  const facts = factsOf(call.args);
  const { ids, targets, problems } = await targetsOf(call, 'map_table');
  const pages = await call.paged(['table', facts, problems, targets.map(keyOfTarget)], async () => {
    const blocks: Block[] = [{ text: lines(...problems) }];
    for (const own of Map.groupBy(targets, ({ opened }) => opened).values()) {
      blocks.push(
        ...(await blocksInMap(own, { ...textOptionsOf((own[0] as Target).opened, call.handle.asOf), facts })),
      );
    }
    return blocks;
  });
  return {
    body: pageOf(call, pages, 'map_table', { why: call.why, ids, facts }),
    visits: visitsOf(targets, { facts }),
  };
}

async function blocksInMap(targets: Target[], options: TextOptions): Promise<Block[]> {
  const blocks: Block[] = [];
  const areas = new Map<string, Row>();
  const { map } = (targets[0] as Target).opened;
  for (const { row, anchor } of targets) {
    if (!row) blocks.push(...blocksOf(await topicsText(map, { ...options, section: anchor }), 'Topics, continued:'));
    else if (row.id === ROOT_ID) blocks.push(...blocksOf(await backboneText(map, options), 'Hop 0, continued:'));
    else if (row.kind === 'area') areas.set(row.id, row);
    else
      blocks.push({
        text: lines(
          `${idText(row.id, options)} is a document, and has no table. Read it with map_read:`,
          rowText(row, options),
        ),
      });
  }
  return areas.size > 0 ? [...blocks, ...(await tableBlocks(map, [...areas.values()], options))] : blocks;
}
