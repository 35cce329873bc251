import type { PublishedMap } from '../map.ts';
import { writeHandle } from './handle.ts';
import type { Reply } from './reply.ts';
import type { Replay, Step } from './step.ts';
import { walkerOf } from './walker.ts';

/** Takes a recorded walk's steps again, on its own date, in the map as it is now. */
export async function replayWalk(map: PublishedMap, replay: Replay): Promise<{ step: Step; reply: Reply }[]> {
  const walker = walkerOf(map);
  const walk = writeHandle({ nonce: '0000000000', asOf: replay.asOf });
  const replies: { step: Step; reply: Reply }[] = [];
  for (const step of replay.steps) {
    const args = { ...step, walk, question: step.query, within: step.ids?.[0] };
    replies.push({ step, reply: await walker.step(step.tool, args) });
  }
  return replies;
}
