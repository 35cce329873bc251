import type { Row } from '../../../model/format.ts';
import { ROOT_ID } from '../../../model/id.ts';
import { backboneText } from '../../text/backbone.ts';
import { type Block, splitBlocks } from '../../text/blocks.ts';
import { idText, lines, type TextOptions } from '../../text/options.ts';
import { rowText } from '../../text/row.ts';
import { tableBlocks } from '../../text/table.ts';
import { topicsText } from '../../text/topics.ts';
import { factsArgument } from '../arguments.ts';
import { type Call, makeWalkOptions, type Result, showPage } from '../call.ts';
import { describeVisits, keyOfTarget, resolveTargets, type Target } from '../targets.ts';

/** An area's table, or one working table of several. */
export async function tableStep(call: Call): Promise<Result> {
  const facts = factsArgument(call.args);
  const walkFacts = Object.fromEntries(
    Object.entries(call.facts ?? {}).filter(([name]) => !Object.hasOwn(facts ?? {}, name)),
  );
  const { ids, targets, problems } = await resolveTargets(call, 'map_table');
  const pages = await call.paged(['table', facts, problems, targets.map(keyOfTarget)], async () => {
    const blocks: Block[] = [{ text: lines(...problems) }];
    for (const own of Map.groupBy(targets, ({ opened }) => opened).values()) {
      blocks.push(
        ...(await blocksInMap(own, {
          ...makeWalkOptions(call, (own[0] as Target).opened),
          facts: { ...walkFacts, ...facts },
          walkFacts,
        })),
      );
    }
    return blocks;
  });
  return {
    body: showPage(call, pages, 'map_table', { why: call.why, ids, facts }),
    visits: describeVisits(targets, { facts }),
  };
}

async function blocksInMap(targets: Target[], options: TextOptions): Promise<Block[]> {
  const blocks: Block[] = [];
  const areas = new Map<string, Row>();
  const { map } = (targets[0] as Target).opened;
  for (const { row, anchor } of targets) {
    if (!row) blocks.push(...splitBlocks(await topicsText(map, { ...options, section: anchor }), 'Topics, continued:'));
    else if (row.id === ROOT_ID) blocks.push(...splitBlocks(await backboneText(map, options), 'Hop 0, continued:'));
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
