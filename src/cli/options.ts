import { InvalidArgumentError } from 'commander';
import type { Day } from '../model/day.ts';
import { readDay } from '../text/dates.ts';

/** Parses a flag that takes a date, in any spelling that front matter takes. */
export function dayOption(text: string): Day {
  const result = readDay(text);
  if ('day' in result) return result.day;
  throw new InvalidArgumentError(`${result.problem}. Write it as year-month-day, such as 2026-03-01.`);
}

export function portOption(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535. Give an address with --host.');
}

/** Gathers a flag that may be repeated. */
export function repeatedOption(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Gathers `--fact name=value`. */
export function factOption(text: string, facts: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Write a fact as AXIS=VALUE, such as stay=8 or version=29.');
  return { ...facts, [name]: value };
}

export function parseSiteUrl(text: string): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) throw new InvalidArgumentError('Give a web address.');
  return text.endsWith('/') ? text : `${text}/`;
}
