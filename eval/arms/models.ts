import { loadEmbedder } from '../../src/embed/model.ts';
import type { Manifest } from '../../src/model/format.ts';
import { PublishedMap } from '../../src/query/map.ts';
import { walkerOf } from '../../src/query/walk/walker.ts';
import { searchOnly, WHOLE_SERVER, withoutShortlist } from '../agents/toolsets.ts';
import type { Arm } from '../arm.ts';
import type { Parts } from '../parts.ts';
import { conversationArm } from './converse.ts';

/** Whether tables are folded is the reader's choice, so one build serves for both. */
export async function walkArm(parts: Parts, tables: Manifest['tables'], shortlist: boolean): Promise<Arm> {
  const map = new PublishedMap(parts.map.reader, { ...parts.map.manifest, tables });
  const { asOf } = parts.options;
  const walker = walkerOf(map, { embed: loadEmbedder, ...(asOf && { now: () => new Date(`${asOf}T12:00`) }) });
  const toolset = shortlist ? WHOLE_SERVER : await withoutShortlist(walker);
  const how = `walking ${tables} tables ${shortlist ? 'with' : 'without'} the shortlist`;
  return conversationArm(how, { map, walker, toolset, agent: await parts.agent(), spending: parts.spending });
}

export async function searchArm(parts: Parts, by: 'bm25' | 'hybrid'): Promise<Arm> {
  const { map, spending } = parts;
  const [agent, retriever] = [await parts.agent(), await parts[by]()];
  const toolset = searchOnly(retriever, await parts.terms());
  const how = `with only a search tool (${retriever.about})`;
  return conversationArm(how, { map, walker: walkerOf(map), toolset, agent, spending });
}
