import type { Day } from '../../model/day.ts';
import type { Cursor } from '../router/result.ts';
import { isRecord, isTexts, readStep, type Step } from './step.ts';

export const RECORD_VERSION = 1;

/** One line of the walk log: a step, and where and when it was taken. Its ids carry no map's name. */
export interface WalkRecord extends Step {
  v: number;
  /** ISO 8601, in UTC. */
  at: string;
  /** The handle. */
  walk: string;
  asOf: Day;
  /** Absent for a start that chose none of several maps. */
  map?: { name: string; source: string; build: string; url?: string };
  /** The top-level areas that a `table` or a `read` was in. */
  areas?: string[];
  /** Continues the router's result. */
  next?: Cursor;
  /** The query was "show more" or its kin, and not a question. */
  continues?: boolean;
}

/** Reads one line. A torn or foreign line, or one of a newer version, gives nothing. */
export function readRecord(line: string): WalkRecord | undefined {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return undefined;
  }
  const step = readStep(value);
  if (!step || !isRecord(value) || value.v !== RECORD_VERSION) return undefined;
  const { at, walk, asOf, map, areas, next, continues } = value;
  if (typeof at !== 'string' || typeof walk !== 'string' || typeof asOf !== 'string') return undefined;
  const record = {
    v: RECORD_VERSION,
    at,
    walk,
    asOf,
    ...step,
    ...(isTexts(areas) && { areas }),
    ...(isCursor(next) && { next }),
    ...(continues === true && { continues }),
  };
  if (!isRecord(map)) return record;
  const { name, source, build, url } = map;
  if (typeof name !== 'string' || typeof source !== 'string' || typeof build !== 'string') return undefined;
  return { ...record, map: { name, source, build, ...(typeof url === 'string' && { url }) } };
}

function isCursor(value: unknown): value is Cursor {
  if (!isRecord(value)) return false;
  return (
    typeof value.question === 'string' && Number.isInteger(value.offset) && typeof (value.within ?? '') === 'string'
  );
}
