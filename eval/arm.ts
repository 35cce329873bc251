import type { Day } from '../src/model/day.ts';
import type { Facts } from '../src/query/look-up.ts';
import type { Outcome } from '../src/query/router/result.ts';

/** All that an arm is told. It never sees the gold. */
export interface Asked {
  question: string;
  /** What a route test says is known of the asker. */
  facts?: Facts;
  today: Day;
  /** The date asked about, when the question comes with one. */
  asOf?: Day;
  /** The true date, even when it is hidden from the other arms. Only `bm25-dated` may look. */
  trueDay: Day;
}

/** One tool call by a model, taken or refused. */
export interface Call {
  tool: string;
  args: Record<string, unknown>;
  reply: string;
  refused?: true;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** Counted from the text that passed, because the agent gave no figures. Its real use is higher. */
  estimated?: true;
  /** What the agent itself says that it spent. */
  dollars?: number;
}

export interface Attempt {
  /** Best first. */
  ids: string[];
  /** Absent for an arm that only ranks, and so never claims or declines an answer. */
  outcome?: Outcome;
  /** How it got there, a line for each stage or call. */
  route: string[];
  conversation?: { calls: Call[]; answer: string; usage: Usage };
}

/** One way to get from a question to documents. */
export interface Arm {
  /** What ran, with the name of every model. */
  about: string;
  /** All that its attempts depend on besides the question. An arm that has one is resumed from the journal. */
  identity?: string;
  attempt(asked: Asked): Promise<Attempt>;
}

/** The deepest place that is scored. */
export const DEPTH = 10;
