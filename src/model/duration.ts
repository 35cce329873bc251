import ms from 'ms';

export const DURATION = /^(?:off|no|false|0|(\d{1,4})\s*(s|m|h|d))$/i;

export const DURATION_HINT = 'it must be off, or a time such as 30m, 6h or 14d';

/** Milliseconds, 0 for `off`, or nothing for text that is not a duration. */
export function readDuration(text: string): number | undefined {
  return DURATION.test(text.trim()) ? (ms(text.replace(/\s/g, '') as ms.StringValue) ?? 0) : undefined;
}
