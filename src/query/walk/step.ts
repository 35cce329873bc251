import type { Day } from '../../model/day.ts';

export const TOOLS = ['start', 'table', 'read', 'search'] as const;

export type ToolName = (typeof TOOLS)[number];

export type Facts = Record<string, string | number>;

/** One call of a walk, with ids as the map spells them. */
export interface Step {
  tool: ToolName;
  /** Absent only for `start`. */
  why?: string;
  /** The question of a `start`, or the query of a `search`. */
  query?: string;
  /** What a `table` or a `read` opened (`id` or `id#anchor`), or the area that a `search` kept within. */
  ids?: string[];
  facts?: Facts;
  section?: string;
  budget?: number;
  page?: number;
  /** The ids that the router listed or a briefing drew on, best first. */
  found?: string[];
}

/** What a replay link holds. */
export interface Replay {
  question?: string;
  asOf: Day;
  /** The build that was walked. The site may have a newer one. */
  build?: string;
  steps: Step[];
}

const isText = (value: unknown): boolean => typeof value === 'string';

export function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every(isText);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const FIELDS: Record<keyof Step, (value: unknown) => boolean> = {
  tool: (value) => TOOLS.includes(value as ToolName),
  why: isText,
  query: isText,
  ids: isTexts,
  facts: (value) => isRecord(value) && Object.values(value).every((fact) => isText(fact) || Number.isFinite(fact)),
  section: isText,
  budget: Number.isFinite,
  page: Number.isFinite,
  found: isTexts,
};

/** Reads a step from a link or a log, which anyone may have edited. Keys that it does not know are left out. */
export function readStep(value: unknown): Step | undefined {
  if (!isRecord(value) || value.tool === undefined) return undefined;
  const keys = (Object.keys(FIELDS) as (keyof Step)[]).filter((key) => value[key] !== undefined);
  if (!keys.every((key) => FIELDS[key](value[key]))) return undefined;
  return Object.fromEntries(keys.map((key) => [key, value[key]])) as unknown as Step;
}
