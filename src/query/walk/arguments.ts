import type { Day } from '../../model/day.ts';
import { FingerpostError } from '../../model/diagnostic.ts';
import { isMapping, parseJsonOrNothing } from '../../model/json.ts';
import { LIMITS } from '../../model/limits.ts';
import { readDay } from '../../text/dates.ts';
import type { Facts } from '../look-up.ts';

/* Models send numbers as text, lists as JSON text, and null for "none". What has one clear meaning is accepted. */

export type Arguments = Record<string, unknown>;

const MAX_IDS = 20;
const MAX_FACTS = 32;

/** Text on one line, so that nothing echoed from a call can pass for a line of the reply. */
export function textArgument(args: Arguments, name: string): string | undefined {
  const value = args[name] ?? '';
  if (typeof value !== 'string' && typeof value !== 'number') throw new FingerpostError(`${name} must be text.`);
  const text = String(value);
  if (text.length > LIMITS.questionBytes) {
    throw new FingerpostError(`${name} is over the limit of ${LIMITS.questionBytes} characters. Shorten it.`);
  }
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim() || undefined;
}

export function numberArgument(args: Arguments, name: string, min: number, max: number): number | undefined {
  const text = textArgument(args, name);
  if (text === undefined) return undefined;
  if (Number.isNaN(Number(text))) throw new FingerpostError(`${name} must be a number.`);
  return Math.min(max, Math.max(min, Math.floor(Number(text))));
}

export function dayArgument(args: Arguments, name: string): Day | undefined {
  const text = textArgument(args, name);
  if (text === undefined || /^(today|now)$/i.test(text)) return undefined;
  const date = readDay(text.slice(0, 80));
  if ('problem' in date) throw new FingerpostError(`${name}: ${date.problem}. Write it as YYYY-MM-DD.`);
  return date.day;
}

export function idsArgument(args: Arguments): string[] {
  const given = unpacked(args.ids ?? args.id ?? []);
  const list: unknown[] = Array.isArray(given) ? given : [given];
  if (list.length > MAX_IDS)
    throw new FingerpostError(`One call takes up to ${MAX_IDS} ids, and this has ${list.length}.`);
  // Spaces inside an id are its own.
  const ids = list.filter((id) => textArgument({ 'Each id': id }, 'Each id')).map((id) => String(id).trim());
  return [...new Set(ids)];
}

export function factsArgument(args: Arguments): Facts | undefined {
  const given = unpacked(args.facts || {});
  const entries = isMapping(given)
    ? Object.entries(given).filter(([, value]) => value !== null && value !== '')
    : undefined;
  if (!entries || entries.length > MAX_FACTS || entries.some(([, value]) => typeof value === 'object')) {
    throw new FingerpostError('facts must be an object with one code, word or number for each axis: {"axis":"value"}.');
  }
  const tidy = (text: unknown): string => textArgument({ 'A fact': String(text) }, 'A fact')?.slice(0, 200) ?? '';
  const facts = entries.map(([axis, value]) => [tidy(axis), Number.isFinite(value) ? value : tidy(value)]);
  return facts.length > 0 ? Object.fromEntries(facts) : undefined;
}

function unpacked(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*(\[\s*["\]]|\{)/.test(value)) return value;
  return parseJsonOrNothing(value) ?? value;
}

/** A caller's own words, short enough to repeat in a reply. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 120 ? `${text.slice(0, 120).toWellFormed()}…` : text);
}
