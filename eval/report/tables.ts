import type { Interval, Paired } from '../score/statistics.ts';
import type { Miss, RateName, Scores } from '../score/summary.ts';
import type { Report } from './report.ts';

/* What the terminal and the HTML page both show, so that they cannot disagree. */

export interface Grid {
  title: string;
  note?: string;
  head: string[];
  rows: string[][];
}

export function percent(rate: number | null | undefined): string {
  return rate === null || rate === undefined ? '-' : (rate * 100).toFixed(1);
}

function span([low, high]: Interval): string {
  return `${percent(low)} to ${percent(high)}`;
}

export function withInterval(scores: Scores, name: RateName): string {
  return scores[name] === null ? '-' : `${percent(scores[name])} (${span(scores.intervals[name])})`;
}

export function headline({ map, questions, today, datesHidden }: Report): string {
  const hidden = datesHidden ? ' The arms were not given as_of.' : '';
  return `${count(map.documents, 'document')}, ${count(questions, 'question')}, as of ${today}.${hidden}`;
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number.toLocaleString('en')} ${number === 1 ? noun : plural}`;
}

export function listKinds({ arms }: Report): string[] {
  const kinds = Object.values(arms).flatMap((arm) => Object.entries(arm.kinds).filter(([, { n }]) => n > 0));
  return [...new Set(kinds.map(([kind]) => kind))];
}

export function makeGrids(report: Report): Grid[] {
  const grids = [accuracy(report), ...byKind(report), outcomes(report), differences(report), costs(report)];
  return grids.filter(({ rows }) => rows.length > 0);
}

function accuracy({ arms }: Report): Grid {
  return {
    title: 'Accuracy',
    note: 'Percent of the n questions that have an answer, with 95% Wilson intervals.',
    head: ['arm', 'n', 'top 1', 'top 8', 'top 10'],
    rows: Object.entries(arms).map(([name, arm]) => [
      name,
      String(arm.n),
      ...(['top1', 'top8', 'top10'] as const).map((rate) => withInterval(arm, rate)),
    ]),
  };
}

function byKind(report: Report): Grid[] {
  const arms = Object.values(report.arms);
  const head = ['kind', ...Object.keys(report.arms)];
  const rows = (cell: (scores: Scores) => string, kinds = listKinds(report)): string[][] =>
    kinds.map((kind) => [kind, ...arms.map(({ kinds }) => (kinds[kind] ? cell(kinds[kind]) : '-'))]);
  const tabled = listKinds(report).filter((kind) =>
    arms.some(({ kinds }) => kinds[kind]?.reached !== kinds[kind]?.top8),
  );
  const misled = listKinds(report).filter((kind) => arms.some(({ kinds }) => kinds[kind]?.matches?.wrong));
  return [
    {
      title: 'By kind of question',
      note: 'Top 1 / top 8. A question that needs two documents cannot be met in one place.',
      head,
      rows: rows(({ top1, top8 }) => `${percent(top1)} / ${percent(top8)}`),
    },
    {
      title: 'The document or its decision table in the top 8',
      head,
      rows: rows(({ reached }) => percent(reached), tabled),
    },
    {
      title: 'Wrong matches',
      note: 'Kinds with none are left out.',
      head,
      rows: rows(({ matches, n }) => (matches ? `${matches.wrong} in ${n}` : '-'), misled),
    },
  ];
}

function outcomes({ arms }: Report): Grid {
  return {
    title: 'Outcomes',
    head: ['arm', 'match', 'ambiguous', 'none', 'unclear', 'wrong matches', 'no answer, and no match'],
    rows: Object.entries(arms).flatMap(([name, { outcomes, matches, declined, unanswerable }]) => {
      if (!outcomes || !matches) return [];
      const refusals = unanswerable === 0 ? '-' : `${Math.round((declined ?? 0) * unanswerable)} of ${unanswerable}`;
      return [[name, ...Object.values(outcomes).map(String), `${matches.wrong} of ${matches.given}`, refusals]];
    }),
  };
}

function differences({ arms, differences }: Report): Grid {
  const points = ({ difference, interval }: Paired, sign: number): string => {
    const bounds = interval.map((bound) => bound * sign).sort((a, b) => a - b) as Interval;
    return `${difference * sign > 0 ? '+' : ''}${percent(difference * sign)} (${span(bounds)})`;
  };
  const across = differences.filter(({ arms: [a, b] }) => arms[a]?.rival !== arms[b]?.rival);
  return {
    title: 'Paired differences',
    note: 'Points, on the questions that both arms answered. Where an interval holds 0, the difference may be chance.',
    head: ['arms', 'n', 'top 1', 'top 8'],
    rows: (across.length > 0 ? across : differences).map(({ arms: [a, b], n, top1, top8 }) => {
      const sign = arms[a]?.rival && !arms[b]?.rival ? -1 : 1;
      return [sign > 0 ? `${a} less ${b}` : `${b} less ${a}`, String(n), points(top1, sign), points(top8, sign)];
    }),
  };
}

function costs({ arms }: Report): Grid {
  return {
    title: 'Cost of a question',
    note: 'Means. A ~ marks tokens that were estimated from the text, because the agent gave no count.',
    head: ['arm', 'calls', 'refused', 'tokens in', 'tokens out', 'seconds'],
    rows: Object.entries(arms).flatMap(([name, { cost }]) => {
      if (cost.calls === undefined) return [];
      const tokens = [cost.inputTokens, cost.outputTokens].map(
        (n) => `${cost.tokensEstimated ? '~' : ''}${n?.toFixed(0)}`,
      );
      return [[name, cost.calls.toFixed(1), (cost.refusedCalls ?? 0).toFixed(1), ...tokens, cost.seconds.toFixed(1)]];
    }),
  };
}

/** What each arm was, and what kept it from answering every question. */
export function writeNotes({ arms, seed, lowerBound }: Report): string[] {
  const notes = Object.entries(arms).map(([name, { about, sample, unfinished }]) => {
    const sampled = sample ? ` A sample of ${count(sample, 'question')}, seed ${seed}.` : '';
    const stopped = unfinished
      ? ` UNFINISHED, with ${count(unfinished.questions, 'question')} left: ${unfinished.why}.`
      : '';
    return `${name}: ${about}.${sampled}${stopped}`;
  });
  if (!lowerBound) return notes;
  const [plain, short] = [lowerBound.plainWalk.toFixed(1), lowerBound.withShortlist.toFixed(1)];
  return [
    ...notes,
    `Lower bound, from the gold and not from any model: ${plain} calls a walk, ${short} with the shortlist.`,
  ];
}

export function describeMiss({ wanted, rank, outranking, outcome }: Miss): string {
  const found = rank === null ? 'not in the top 10' : `at place ${rank}`;
  const state = wanted.length === 0 ? 'no match' : `${wanted.map((ids) => ids.join(' or ')).join(', ')}: ${found}`;
  const behind = outranking.length > 0 ? `, behind ${outranking.join(', ')}` : '';
  return `wanted ${state}${behind}${outcome ? ` (${outcome})` : ''}`;
}
