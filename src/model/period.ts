import type { Day } from './day.ts';
import type { Period } from './format.ts';

/** A document with no period is always in force. */
export function inForce(period: Period | undefined, day: Day): boolean {
  if (!period) return true;
  return !period.ended && (period.from ?? day) <= day && day <= (period.until ?? day);
}

export function isFuture({ from, ended }: Period, day: Day): boolean {
  return !ended && day < (from ?? day);
}

/** The days that two periods share, if any. */
export function sharedPeriod(a: Period, b: Period): Period | undefined {
  if (a.ended || b.ended) return undefined;
  const from = [a.from, b.from].filter((day) => day !== undefined).sort()[Number(Boolean(a.from && b.from))];
  const until = [a.until, b.until].filter((day) => day !== undefined).sort()[0];
  if (from && until && from > until) return undefined;
  return { ...(from && { from }), ...(until && { until }) };
}

export function describePeriod({ from, until, ended }: Period): string {
  if (ended) return from ? `dated ${from}, no longer in force` : 'no longer in force';
  if (from && until) return `in force from ${from} through ${until}`;
  if (from) return `in force from ${from}`;
  return until ? `in force through ${until}` : 'in force, with no dates set';
}
