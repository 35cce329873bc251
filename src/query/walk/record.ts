import type { Day } from '../../model/day.ts';
import { isRecord, readStep, type Step } from './step.ts';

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
  const { at, walk, asOf, map } = value;
  if (typeof at !== 'string' || typeof walk !== 'string' || typeof asOf !== 'string') return undefined;
  const record = { v: RECORD_VERSION, at, walk, asOf, ...step };
  if (!isRecord(map)) return record;
  const { name, source, build, url } = map;
  if (typeof name !== 'string' || typeof source !== 'string' || typeof build !== 'string') return undefined;
  return { ...record, map: { name, source, build, ...(typeof url === 'string' && { url }) } };
}
