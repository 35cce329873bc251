import { type Day, formatDay } from '../model/day.ts';

export const MONTHS: readonly string[] =
  'january february march april may june july august september october november december'.split(' ');

const TIME =
  /(?:T|,?\s+(?:at\s+)?)\d{1,2}:\d{2}(?::\d{2}(?:\.\d+)?)?\s*(?:[ap]m)?\s*(?:z|utc|gmt|[+-]\d{1,2}(?::?\d{2})?)?$/i;

/** Reads a date as people write it. A time is dropped, never converted; an ambiguous date is refused. */
export function readDay(text: string): { day: Day } | { problem: string } {
  const parts = text
    .slice(0, 80)
    .trim()
    .replace(TIME, '')
    .toLowerCase()
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+/, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .split(/[\s,./年月日년월일\u2010-\u2015-]+/)
    .filter((part) => part !== '' && part !== 'of');
  const [first = '', second = '', third = ''] = parts;
  const isYear = (part: string): boolean => /^\d{4}$/.test(part);
  if (parts.length !== 3 || !(isYear(first) || isYear(third))) {
    return { problem: `"${text}" is not a date with a day, a month and a four-digit year` };
  }
  if (isYear(first)) return checked(text, first, readMonth(second), Number(third));
  if (!/^\d+$/.test(second)) return checked(text, third, readMonth(second), Number(first));
  if (!/^\d+$/.test(first)) return checked(text, third, readMonth(first), Number(second));
  const [a, b] = [Number(first), Number(second)];
  if (a > 12 || a === b) return checked(text, third, b, a);
  if (b > 12) return checked(text, third, a, b);
  return { problem: `"${text}" is ambiguous: it could be ${formatDay(third, b, a)} or ${formatDay(third, a, b)}` };
}

function readMonth(part: string): number {
  if (/^\d+$/.test(part)) return Number(part);
  return part.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(part)) + 1;
}

function checked(text: string, year: string, month: number, day: number): { day: Day } | { problem: string } {
  if (month < 1 || month > 12) return { problem: `"${text}" names no month of the year` };
  const last = new Date(Date.UTC(Number(year), month, 0)).getUTCDate();
  if (Number.isInteger(day) && day >= 1 && day <= last) return { day: formatDay(year, month, day) };
  return { problem: `"${text}" is not a day of the calendar: that month has ${last} days` };
}

export function addDays(day: Day, count: number): Day {
  return new Date(Date.parse(`${day}T00:00:00Z`) + count * 86_400_000).toISOString().slice(0, 10);
}
