import { describeCells, mergeCells, splitRegions } from '../../model/cells.ts';
import type { Cells, Period, Span } from '../../model/format.ts';
import { addDays } from '../../text/dates.ts';
import type { Complain } from '../entries.ts';
import type { Coverage } from './coverage.ts';
import type { Version } from './succession.ts';

/** When a page is in force. */
export interface Tenure {
  /** In any of its cases. Absent for a page with no dates and no other revision. */
  period?: Period;
  /** For a document of a decision table: case by case. */
  spans: Span[];
  /** Successors that replace it in only some cases, with those cases in words. */
  partial: Map<Version, string>;
}

/** A page is in force from its date until the day before its earliest successor's, or through its expiry. */
export function findTenure(version: Version, coverage: Map<Version, Coverage>, complain: Complain): Tenure {
  const { effective, expires, outdated } = version.file.meta;
  const own = coverage.get(version);
  const dated = effective || expires || outdated || version.successors.length + version.predecessors.length > 0;
  const statesCells = (later: Version): boolean => Boolean(later.file.meta.applies_to) && coverage.has(later);
  // A general rule has every cell of the table whose documents replace it.
  const grid = own?.grid ?? version.successors.filter(statesCells).map((later) => coverage.get(later)?.grid)[0];
  const narrow = version.successors.filter((later) => statesCells(later) && coverage.get(later)?.grid === grid);
  const whole = version.successors.filter((later) => !narrow.includes(later));
  if (!grid || narrow.length === 0) {
    const period = findPeriod(version, whole);
    return {
      period: dated ? period : undefined,
      spans: own?.cells.map((cells) => ({ cells, period })) ?? [],
      partial: new Map(),
    };
  }

  const { axes } = grid;
  const claims = [version, ...narrow].flatMap(
    (claimant) => coverage.get(claimant)?.cells.map((cells) => ({ cells, claimant })) ?? [],
  );
  const regions = splitRegions(axes, claims)
    .map(({ cells, items }) => ({ cells, claimants: items.map(({ claimant }) => claimant) }))
    .filter(({ claimants }) => !own || claimants.includes(version));
  const partial = new Map<Version, string>();
  for (const later of narrow) {
    const taken = regions.filter(({ claimants }) => claimants.includes(later));
    const describe = (cells: Cells): string => describeCells(axes, cells);
    if (taken.length < regions.length)
      partial.set(later, mergeCells(axes, taken).map(describe).join('; ') || 'no case');
    if (taken.length > 0) continue;
    const message = `It supersedes \`${version.entry.id}\`, but the two share no case, so it replaces nothing.`;
    const hint = 'Correct `applies_to`, or remove it to inherit the cases.';
    complain('revision', later.file).warning(['supersedes'], message, hint);
  }
  const spans = regions.map(({ cells, claimants }) => ({
    cells,
    period: findPeriod(version, [...whole, ...claimants.filter((claimant) => claimant !== version)]),
  }));
  const merged = [...Map.groupBy(spans, ({ period }) => JSON.stringify(period)).values()].flatMap((group) =>
    mergeCells(axes, group).map((cells) => ({ cells, period: group[0]?.period ?? {} })),
  );
  return { period: longest(merged.map(({ period }) => period)), spans: own ? merged : [], partial };
}

export function findPeriod({ file, effective: from }: Version, successors: Version[]): Period {
  const { expires, outdated } = file.meta;
  const starts = successors.map((later) => later.effective);
  const [until] = [expires, ...starts.map((day) => day && addDays(day, -1))].filter((day) => day !== undefined).sort();
  // With an end on record, `outdated` only repeats it.
  const ended = starts.includes(undefined) || (outdated && !until) || (from && until && until < from);
  return { ...(from && { from }), ...(ended ? { ended: true } : until && { until }) };
}

/** Periods of one page share their start, so the one that ends last covers the others. */
function longest(periods: Period[]): Period {
  const end = ({ ended, until }: Period): string => (ended ? '' : (until ?? '~'));
  return periods.reduce((best, period) => (end(period) > end(best) ? period : best), periods[0] ?? {});
}
