import { FingerpostError } from '../../src/model/diagnostic.ts';
import type { Usage } from '../arm.ts';
import { DEFAULTS } from '../options.ts';

export interface Cap {
  maxTokens?: number;
  maxDollars?: number;
  /** Dollars for a million tokens. */
  price?: [input: number, output: number];
}

export class CapReached extends Error {
  override name = 'CapReached';
}

/** What one run has spent, over all its arms. Attempts that come from the journal cost nothing. */
export class Spending {
  tokens = 0;
  dollars = 0;
  readonly #cap: Cap;
  #unpriced = false;

  /** There is always a cap: the default one gives way only to one that was asked for. */
  constructor(cap: Cap) {
    this.#cap = { ...cap, maxTokens: cap.maxTokens ?? (cap.maxDollars === undefined ? DEFAULTS.maxTokens : Infinity) };
  }

  add({ inputTokens, outputTokens, dollars }: Usage): void {
    const [input, output] = this.#cap.price ?? [0, 0];
    this.tokens += inputTokens + outputTokens;
    this.dollars += dollars ?? (inputTokens * input + outputTokens * output) / 1e6;
    if (dollars === undefined && !this.#cap.price) this.#unpriced = true;
  }

  /** Called before each request, so a run passes its cap by one request at most. */
  check(): void {
    const { maxTokens = Infinity, maxDollars } = this.#cap;
    if (this.tokens >= maxTokens) throw new CapReached(`it reached the cap of ${maxTokens} tokens (--max-tokens)`);
    if (maxDollars === undefined) return;
    if (this.#unpriced) throw new CapReached('the agent reports no cost, so --max-dollars needs --price');
    if (this.dollars >= maxDollars) throw new CapReached(`it reached the cap of $${maxDollars} (--max-dollars)`);
  }

  /** For an agent that never reports a cost itself. */
  requirePrice(): void {
    if (this.#cap.maxDollars === undefined || this.#cap.price) return;
    throw new FingerpostError('--max-dollars needs --price INPUT,OUTPUT: the dollars that a million tokens cost.');
  }
}
