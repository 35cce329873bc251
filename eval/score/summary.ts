import type { Outcome } from '../../src/query/router/result.ts';
import { inTop, isMiss, type Marked, questionGroup } from './mark.ts';
import { type Interval, type Paired, paired, wilson } from './statistics.ts';

const RATES = ['top1', 'top8', 'top10', 'reached'] as const;

export type RateName = (typeof RATES)[number];

/** Rates are over the `n` questions that have an answer, and null when there are none. */
export interface Scores extends Record<RateName, number | null> {
  n: number;
  intervals: Record<RateName, Interval>;
  /** The questions with no answer. */
  unanswerable: number;
  /** These three are absent for an arm that only ranks. */
  outcomes?: Record<Outcome, number>;
  /** Among the `n`: how many got a `match`, and how many of those were wrong. */
  matches?: { given: number; wrong: number };
  /** The share of the questions with no answer that got no `match`. */
  declined?: number | null;
}

/** Means for one question. */
export interface Cost {
  seconds: number;
  calls?: number;
  refusedCalls?: number;
  inputTokens?: number;
  outputTokens?: number;
  tokensEstimated?: true;
}

export interface Miss {
  id: string;
  question: string;
  /** For each gold id, the ids that would have been accepted. */
  wanted: string[][];
  rank: number | null;
  outranking: string[];
  outcome?: Outcome;
  got: string[];
  route: string[];
  answer?: string;
}

export interface Summary extends Scores {
  kinds: Record<string, Scores>;
  cost: Cost;
  misses: Miss[];
}

export interface Difference extends Record<'top1' | 'top8', Paired> {
  arms: [string, string];
  n: number;
}

export function summarise(all: Marked[]): Summary {
  const groups = [...Map.groupBy(all, ({ question }) => questionGroup(question))];
  return {
    ...averageScores(all),
    kinds: Object.fromEntries(groups.flatMap(([kind, group]) => (kind ? [[kind, averageScores(group)]] : []))),
    cost: averageCost(all),
    misses: all.filter(isMiss).map(({ question, verdict, attempt }) => ({
      id: question.id,
      question: question.question,
      wanted: verdict.wanted,
      rank: verdict.rank ?? null,
      outranking: verdict.outranking,
      outcome: attempt.outcome,
      got: attempt.ids,
      route: attempt.route,
      answer: attempt.conversation?.answer,
    })),
  };
}

function averageScores(all: Marked[]): Scores {
  const answerable = all.filter(({ verdict }) => verdict.answerable);
  const others = all.filter(({ verdict }) => !verdict.answerable);
  const n = answerable.length;
  const top = (places: number): number => answerable.filter((marked) => inTop(marked, places)).length;
  const hits = { top1: top(1), top8: top(8), top10: top(10), reached: answerable.filter((m) => m.reached).length };
  const each = <T>(value: (hits: number) => T): Record<RateName, T> =>
    Object.fromEntries(RATES.map((name) => [name, value(hits[name])])) as Record<RateName, T>;
  const scores = {
    n,
    ...each((count) => (n === 0 ? null : count / n)),
    intervals: each((count) => wilson(count, n)),
    unanswerable: others.length,
  };
  if (!all.some(({ attempt }) => attempt.outcome)) return scores;
  const given = (outcome: Outcome, among = all): number => among.filter((m) => m.attempt.outcome === outcome).length;
  return {
    ...scores,
    outcomes: { match: given('match'), ambiguous: given('ambiguous'), none: given('none'), unclear: given('unclear') },
    matches: { given: given('match', answerable), wrong: answerable.filter(({ wrongMatch }) => wrongMatch).length },
    declined: others.length === 0 ? null : 1 - given('match', others) / others.length,
  };
}

function averageCost(all: Marked[]): Cost {
  const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
  const seconds = mean(all.map(({ attempt }) => attempt.seconds));
  const conversations = all.flatMap(({ attempt }) => attempt.conversation ?? []);
  if (conversations.length === 0) return { seconds };
  return {
    seconds,
    calls: mean(conversations.map(({ calls }) => calls.length)),
    refusedCalls: mean(conversations.map(({ calls }) => calls.filter(({ refused }) => refused).length)),
    inputTokens: mean(conversations.map(({ usage }) => usage.inputTokens)),
    outputTokens: mean(conversations.map(({ usage }) => usage.outputTokens)),
    ...(conversations.some(({ usage }) => usage.estimated) && { tokensEstimated: true }),
  };
}

/** Every pair of arms, on the questions with an answer that both of them finished. */
export function pairedDifferences(arms: [name: string, marked: Marked[]][]): Difference[] {
  return arms.flatMap(([name, first], index) =>
    arms.slice(index + 1).flatMap(([otherName, second]): Difference[] => {
      const others = new Map(second.map((marked) => [marked.question, marked]));
      const pairs = first.flatMap((marked) => {
        const other = others.get(marked.question);
        return other && marked.verdict.answerable ? [[marked, other] as const] : [];
      });
      const at = (places: number): Paired => paired(pairs.map(([a, b]) => [inTop(a, places), inTop(b, places)]));
      return pairs.length === 0 ? [] : [{ arms: [name, otherName], n: pairs.length, top1: at(1), top8: at(8) }];
    }),
  );
}
