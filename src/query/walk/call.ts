import type { Day } from '../../model/day.ts';
import type { EmbedderLoader } from '../router/result.ts';
import type { Block } from '../text/blocks.ts';
import type { Arguments } from './arguments.ts';
import type { Handle } from './handle.ts';
import type { MountedMaps, OpenedMap } from './mounted-maps.ts';
import type { WalkRecord } from './record.ts';
import type { Trail } from './trail.ts';

/** What a step is given. It changes none of it. */
export interface Call {
  args: Arguments;
  mounted: MountedMaps;
  handle: Handle;
  why?: string;
  /** From 1, and possibly past the end. */
  page: number;
  /** Absent in a process that has not seen this walk. */
  trail?: Trail;
  embed?: EmbedderLoader;
  /** Writes out a call of this walk, ready to be made. */
  formatCall(tool: string, args: Arguments): string;
  /** The pages of a reply, kept so that a later page or another walk need not render them again. */
  paged(key: unknown[], render: () => Promise<Block[]>): Promise<string[]>;
}

/** What a step did in one map. */
export interface Visit
  extends Pick<
    WalkRecord,
    'query' | 'ids' | 'facts' | 'section' | 'budget' | 'found' | 'areas' | 'next' | 'continues'
  > {
  opened?: OpenedMap;
}

export interface Result {
  /** The page that was asked for, with the call for the next one. */
  body: string;
  visits: Visit[];
  /** Those that depend on the trail, and so may be missing without the pages shifting. */
  notices?: string[];
  /** The walk's new date. */
  asOf?: Day;
}

/** Writes a call as a client would send it. */
export function formatMcpCall(tool: string, args: Arguments): string {
  return `${tool} ${JSON.stringify(args)}`;
}

/** A call longer than this is not written out in a reply's last line. */
const MAX_CALL_LENGTH = 400;

export function nextCall(call: Call, tool: string, args: Arguments, page: number): string {
  const formatted = call.formatCall(tool, { ...args, page });
  return new TextEncoder().encode(formatted).length <= MAX_CALL_LENGTH
    ? formatted
    : `${tool} with the same arguments, and page ${page}`;
}

/** One page of a reply. If there are more, it ends with their number and the call for the next. */
export function showPage(call: Call, pages: string[], tool: string, args: Arguments): string {
  const page = Math.min(call.page, pages.length);
  const text = pages[page - 1] ?? '';
  if (pages.length === 1) return text;
  if (page === pages.length) return `${text}\n\nPage ${page} of ${pages.length}: the end.`;
  return `${text}\n\nPage ${page} of ${pages.length}. Next: ${nextCall(call, tool, args, page + 1)}`;
}
