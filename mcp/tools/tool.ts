import type { Reply } from '../../src/query/walk/reply.ts';
import type { Walker } from '../../src/query/walk/walker.ts';

/**
 * A tool only translates a call to `query`. Its arguments come unchecked, so that a wrong call is answered with
 * the call that would work and not with a validator's message.
 */
export interface Tool {
  name: string;
  /** For people, in a client's list of tools. */
  title?: string;
  description: string;
  /** The JSON Schema of each argument. */
  properties: Record<string, object>;
  required: string[];
  /** A `FingerpostError` becomes a refusal with its message. */
  run(args: Record<string, unknown>, walker: Walker): Promise<Reply>;
}

/** The arguments of every tool but `map_start`. */
export const STEP_PROPERTIES = {
  walk: { type: 'string', description: 'Handle from map_start' },
  why: { type: 'string', description: 'Your reason for this step' },
};

export const PAGE_PROPERTY = { page: { type: 'integer' } };

export const IDS_PROPERTY = { ids: { type: 'array', items: { type: 'string' } } };
