import type { Day } from '../../src/model/day.ts';
import type { LowerBound } from '../path-length.ts';
import type { Difference, Summary } from '../score/summary.ts';

export const REPORT_VERSION = 1;

export interface ArmReport extends Summary {
  about: string;
  /** It retrieves, where the others use the map. */
  rival: boolean;
  /** How many questions it was to answer, when that is a sample of them. */
  sample?: number;
  /** Why some of its questions have no attempt. They are in none of its figures. */
  unfinished?: { questions: number; why: string };
}

/** What `--json` prints, and `report.json` holds. */
export interface Report {
  version: number;
  map: { title: string; build: string; documents: number };
  questions: number;
  today: Day;
  seed: number;
  /** `as_of` was used to score, and kept from the arms. */
  datesHidden: boolean;
  arms: Record<string, ArmReport>;
  differences: Difference[];
  lowerBound?: LowerBound;
}
