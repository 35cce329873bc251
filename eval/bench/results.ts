import { figure, markdownTable, median } from './harness/figures.ts';

/** One run of one thing. */
export interface Sample {
  value: number;
  peakMB?: number;
  outputMB?: number;
}

export interface Series {
  pages: string;
  name: string;
  unit: string;
  samples: Sample[];
}

export interface Verdict {
  pages: string;
  claim: string;
  value: number;
  unit: string;
  bound: 'at most' | 'at least' | 'under' | 'over';
  target: number;
  /** False on pages for which no target is stated: the figure is then shown, and not judged. */
  stated: boolean;
}

export interface Results {
  setting: string;
  series: Series[];
  verdicts: Verdict[];
  /** Measures that could not be taken. */
  failures: string[];
}

export function medianSample(series: Series, key: keyof Sample = 'value'): number {
  return median(series.samples.flatMap((sample) => sample[key] ?? []));
}

/** The highest of all runs, since a machine must have room for the worst. */
export function peakMemory({ samples }: Series): number {
  return Math.max(...samples.map(({ peakMB }) => peakMB ?? Number.NaN));
}

export function isMet({ value, bound, target, stated }: Verdict): boolean | undefined {
  if (!stated || !Number.isFinite(value)) return undefined;
  return { 'at most': value <= target, 'at least': value >= target, under: value < target, over: value > target }[
    bound
  ];
}

export function resultsJson({ setting, series, verdicts, failures }: Results): string {
  const summarised = series.map((each) => ({ ...each, median: medianSample(each), peakMB: peakMemory(each) }));
  const judged = verdicts.map((verdict) => ({ ...verdict, met: isMet(verdict) ?? null }));
  return JSON.stringify({ setting, series: summarised, verdicts: judged, failures }, null, 2);
}

export function resultsMarkdown({ setting, series, verdicts, failures }: Results): string {
  const targets = verdicts.map((verdict) => {
    const { claim, pages, value, unit, bound, target, stated } = verdict;
    const met = isMet(verdict);
    const judgement = met === undefined ? '' : met ? 'yes' : '**no**';
    return [claim, pages, figure(value, unit), stated ? `${bound} ${figure(target, unit)}` : '', judgement];
  });
  const megabytes = (value: number): string => (Number.isFinite(value) ? figure(value, 'MB') : '');
  const figures = series.map((each) => {
    const values = each.samples.map(({ value }) => value);
    const range = values.length > 1 ? `${figure(Math.min(...values))} to ${figure(Math.max(...values))}` : '';
    const sizes = [peakMemory(each), medianSample(each, 'outputMB')].map(megabytes);
    return [each.name, each.pages, figure(medianSample(each), each.unit), range, ...sizes];
  });
  return [
    setting,
    markdownTable(['Measure', 'Pages', 'Result', 'Target', 'Met'], targets),
    markdownTable(['What', 'Pages', 'Median', 'Range', 'Peak memory', 'Output'], figures),
    ...failures.map((failure) => `Not measured: ${failure}`),
  ].join('\n\n');
}
