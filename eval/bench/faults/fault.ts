import type { Workspace } from '../harness/workspace.ts';

export interface Outcome {
  trial: string;
  /** What was counted or measured. */
  result: string;
  /** Empty when the product held. */
  problems: string[];
}

export interface FaultOptions {
  seed: number;
  calls: number;
}

export type Fault = (workspace: Workspace, options: FaultOptions) => AsyncIterable<Outcome>;
