export const DURATION = /^(?:off|no|false|0|(\d{1,4})\s*(s|m|h|d))$/i;

export const DURATION_HINT = 'it must be off, or a time such as 30m, 6h or 14d';

const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Milliseconds, 0 for `off`, or nothing for text that is not a duration. */
export function readDuration(text: string): number | undefined {
  const match = DURATION.exec(text.trim());
  return match ? Number(match[1] ?? 0) * (UNITS[match[2]?.toLowerCase() ?? ''] ?? 0) : undefined;
}
