import { inRange } from '../../../model/cells.ts';
import type { Axis } from '../../../model/format.ts';
import { memoize } from '../../../model/memoize.ts';
import type { Language } from '../../../text/language.ts';
import { findNumbers, type NumberFound } from '../../../text/numbers.ts';
import { fold } from '../../../text/words.ts';
import { type FactWord, follows, joinWords, keyOfPhrase } from './fact-words.ts';
import type { Mention } from './mentions.ts';

/** Units that convert exactly, by their size. A day is not a night: a trip of three days has two. */
const MEASURES: ReadonlyMap<string, number>[] = [
  { day: 1, week: 7, fortnight: 14 },
  { night: 1, week: 7, fortnight: 14 },
  { minute: 1, min: 1, hour: 60, hr: 60, hrs: 60, h: 60 },
  { month: 1, year: 12, yr: 12, yrs: 12 },
  { gram: 1, kg: 1e3, kgs: 1e3, kilo: 1e3, kilogram: 1e3, tonne: 1e6 },
  { km: 1, kilometre: 1, kilometer: 1 },
  { '£': 1, gbp: 1, pound: 1, quid: 1 },
  { '€': 1, eur: 1, euro: 1 },
  { $: 1, usd: 1, dollar: 1, buck: 1 },
  { '%': 1, percent: 1 },
].map((sizes) => new Map(Object.entries(sizes) as [string, number][]));

/** Months differ in length, so in days they are a span. */
const DAYS_IN = new Map<string, [least: number, most: number]>([
  ['month', [28, 31]],
  ['year', [365, 366]],
]);
const MONEY_SCALES = new Map(Object.entries({ m: 1e6, mn: 1e6, mil: 1e6, b: 1e9, bn: 1e9 }));

const listCurrencies = memoize((lang: string) => {
  const names = new Intl.DisplayNames([lang, 'en'], { type: 'currency' });
  const codes = Intl.supportedValuesOf('currency');
  const nouns = codes.flatMap((code) => fold(names.of(code) ?? '').match(/\p{L}{3,}$/u) ?? []);
  return { codes: new Set(codes.map(fold)), nouns: new Set(nouns) };
}, new Map());

const TINY = 1e-6;
const BOUNDS: [phrases: string[], span: (value: number) => [number, number]][] = [
  [['≤', '< =', 'at most', 'up to', 'no more than', 'not more than', 'bis zu', 'hasta'], (value) => [TINY, value]],
  [
    ['≥', '> =', 'at least', 'no less than', 'no fewer than', 'mindestens', 'au moins', 'al menos'],
    (value) => [value, Number.MAX_VALUE],
  ],
  [
    [
      '>',
      'more than',
      'longer than',
      'older than',
      'over',
      'above',
      'exceeding',
      'mehr als',
      'uber',
      'plus de',
      'mas de',
    ],
    (value) => [value + TINY, Number.MAX_VALUE],
  ],
  [
    ['<', 'less than', 'fewer than', 'younger than', 'under', 'below', 'weniger als', 'unter', 'moins de', 'menos de'],
    (value) => [TINY, value - TINY],
  ],
];
/** "For a week" is a length, and "£140 a night" is not. */
const BEFORE_A_LENGTH = ['for', 'about', 'than', 'over', 'under', 'just', 'only'];
/** A time that says when, or how often, is no length. */
const AFTER_A_TIME = /^(ago|earlier|later|from now|in advance|ahead|beforehand)\b/;
const BEFORE_A_TIME = ['in', 'every', 'since'];

/** The numbers that a question gives for a numeric axis, each with the values that it could be. */
export function findAmountMentions(pieces: FactWord[], axis: Axis, language: Language): Mention[] {
  if (!axis.values.some(({ range }) => range)) return [];
  const units = listUnits(axis, language);
  const name = keyOfPhrase(axis.name, language);
  const numbers = [...findNumbers(pieces, language.code), ...articlesAsOne(pieces, name)].map((number) =>
    scaleMoney(pieces, number),
  );
  let part: { value: number; size: number; from: number; to: number } | undefined;
  return numbers.flatMap((number, index): Mention | Mention[] => {
    const unit = findUnit(pieces, number, units, language);
    const next = pieces[number.to]?.key ?? '';
    const end = unit?.to ?? number.to + 1;
    const isTime = units.has('day') || units.has('night') || units.has('month') || units.has('hour');
    const saysWhen =
      AFTER_A_TIME.test(joinWords(pieces.slice(end, end + 2))) || follows(pieces, number.from, BEFORE_A_TIME);
    // "I joined 3 weeks ago" is the answer only to a table that asks when.
    if (
      isTime &&
      saysWhen &&
      !/\b(ago|when|since|soon|advance|ahead|servi|tenure|employ|work)/i.test(`${axis.name} ${axis.ask}`)
    )
      return [];
    const [days, perDay] = [unit ? undefined : DAYS_IN.get(next), units.get('day') ?? units.get('night')];
    if (days && perDay) {
      const [low, high] = days.map((size) => readBounds(pieces, number.from, end, number.value * size * perDay));
      return {
        axis,
        codes: codesBetween(axis, low?.[0] ?? 0, high?.[1] ?? 0),
        from: number.from - boundLength(pieces, number.from),
        to: end,
        numeric: true,
      };
    }
    const isForeign = !unit && axis.unit.length > 0 && isInOtherUnit(pieces, number, language);
    // An amount of another currency is of the right kind, and must not be passed over as if it had not been said.
    if (isForeign && isMoney(pieces, number, language) && ['£', '€', '$'].some((sign) => units.has(sign)))
      return {
        axis,
        codes: [],
        from: number.from - Number(/^\p{Sc}$/u.test(pieces[number.from - 1]?.text ?? '')),
        to: number.to + Number(listCurrencies(language.code).nouns.has(next)),
        numeric: true,
      };
    if (isForeign) return [];
    const named = pieces.slice(Math.max(0, number.from - 2), number.from).some(({ key }) => key === name);
    const alone = axis.unit.length === 0 && numbers.length === 1 && /^\d/.test(pieces[number.from]?.text ?? '');
    const { size, from, to } = unit ?? { size: named || alone ? 1 : 0, ...number };
    if (size === 0) return [];
    const earlier = numbers[index - 1];
    const between = earlier && joinWords(pieces.slice(earlier.to, number.from));
    const isSpan =
      earlier &&
      /^(|to|or|and)$/.test(between ?? '') &&
      earlier.value < number.value &&
      !findUnit(pieces, earlier, units, language);
    const joined = isSpan && (between !== '' || pieces[number.from]?.start === (pieces[earlier.to - 1]?.end ?? 0) + 1);
    const half = follows(pieces, to + 3, ['and a half']) && to + 3 <= pieces.length ? 0.5 : 0;
    // "2 weeks and 3 days" is one amount, whose mention covers that of its first part.
    const adds = part && part.size > size && /^(|and|,|plus|\+)$/.test(joinWords(pieces.slice(part.to, from)));
    part = {
      value: (adds ? (part?.value ?? 0) : 0) + (number.value + half) * size,
      size,
      from: adds ? (part?.from ?? from) : from,
      to,
    };
    const [low, high] = joined
      ? [earlier.value * size, number.value * size]
      : readBounds(pieces, part.from, to, part.value);
    const start = joined ? earlier.from : part.from - boundLength(pieces, part.from);
    return { axis, codes: codesBetween(axis, low, high), from: start, to: half ? to + 3 : to, numeric: true };
  });
}

/** `€2m` is millions, and `2m` alone may be metres. */
function scaleMoney(pieces: FactWord[], number: NumberFound): NumberFound {
  const scale = MONEY_SCALES.get(pieces[number.to]?.text ?? '');
  const isAmount = [pieces[number.from - 1], pieces[number.to + 1]].some((piece) =>
    /^(\p{Sc}|gbp|eur|usd|euro|dollar|pound)$/u.test(piece?.key ?? ''),
  );
  return scale && isAmount ? { ...number, value: number.value * scale, to: number.to + 1 } : number;
}

function isMoney(pieces: FactWord[], { from, to }: NumberFound, language: Language): boolean {
  const { codes, nouns } = listCurrencies(language.code);
  const isSign = ({ text }: FactWord): boolean => /^\p{Sc}$/u.test(text) || (codes.has(text) && !language.isStop(text));
  return [pieces[from - 1], pieces[to]].some((piece) => piece && isSign(piece)) || nouns.has(pieces[to]?.key ?? '');
}

function isInOtherUnit(pieces: FactWord[], number: NumberFound, language: Language): boolean {
  return MEASURES.some((measure) => measure.has(pieces[number.to]?.key ?? '')) || isMoney(pieces, number, language);
}

/** `name` is the axis's, as in "stay a week". */
function articlesAsOne(pieces: FactWord[], name: string): NumberFound[] {
  return pieces.flatMap(({ text }, at) => {
    const isOne =
      /^an?$/.test(text) &&
      (follows(pieces, at, BEFORE_A_LENGTH) || Boolean(name && pieces[at - 1]?.text.startsWith(name))) &&
      !/^(couple|dozen|hundred|thousand|few|single)$/.test(pieces[at + 1]?.text ?? '');
    return isOne || (text === 'eine' && pieces[at - 1]?.text === 'fur')
      ? { value: 1, readings: [1], from: at, to: at + 1 }
      : [];
  });
}

/** Each spelling that counts on this axis, with its size in the axis's own unit. */
function listUnits(axis: Axis, language: Language): Map<string, number> {
  const declared = axis.unit.map((unit) => keyOfPhrase(unit, language));
  const units = new Map<string, number>();
  for (const measure of MEASURES) {
    const own = declared.map((unit) => measure.get(unit)).find(Boolean);
    for (const [unit, size] of own ? measure : []) units.set(unit, size / (own as number));
  }
  for (const unit of declared) units.set(unit, 1);
  return units;
}

function findUnit(
  pieces: FactWord[],
  { from, to }: NumberFound,
  units: Map<string, number>,
  language: Language,
): { size: number; from: number; to: number } | undefined {
  const before = pieces[from - 1];
  const sign = before && /^(\p{Sc}|gbp|eur|usd)$/u.test(before.text);
  if (sign) return units.has(before.key) ? { size: units.get(before.key) as number, from: from - 1, to } : undefined;
  // One word may stand between: "3 working days", "5+ nights".
  const between = pieces[to]?.text ?? '';
  const skips =
    /^(\+|more|\p{L}{4,})$/u.test(between) &&
    (between === 'more' || !language.isStop(between)) &&
    !MEASURES.some((measure) => measure.has(pieces[to]?.key ?? ''));
  for (const start of skips ? [to, to + 1] : [to]) {
    for (const end of [start + 3, start + 2, start + 1]) {
      const size = units.get(joinWords(pieces.slice(start, end), 'key'));
      if (size) return { size, from, to: Math.min(end, pieces.length) };
    }
  }
  const size = before?.text === ':' ? units.get(pieces[from - 2]?.key ?? '') : undefined;
  return size ? { size, from: from - 2, to } : undefined;
}

function boundLength(pieces: FactWord[], at: number): number {
  const phrase = BOUNDS.flatMap(([phrases]) => phrases).find((each) => follows(pieces, at, [each]));
  return phrase?.split(' ').length ?? 0;
}

function readBounds(pieces: FactWord[], from: number, to: number, value: number): [number, number] {
  const after = joinWords(pieces.slice(to, to + 2));
  if (/^or (more|longer|over)$/.test(after) || pieces.slice(from, to).some(({ text }) => text === '+'))
    return [value, Number.MAX_VALUE];
  if (/^or (less|fewer|under)$/.test(after)) return [TINY, value];
  return BOUNDS.find(([phrases]) => follows(pieces, from, phrases))?.[1](value) ?? [value, value];
}

function codesBetween({ values }: Axis, low: number, high: number): string[] {
  return values.flatMap(({ code, range }) => {
    if (!range) return [];
    const start = Math.max(low, range.min ?? -Infinity, (range.over ?? -Infinity) + TINY);
    // "More than 14" of whole nights starts at 15, so a sliver below the next whole number does not count.
    const sliver =
      low !== high &&
      Math.ceil(start) > Math.floor(Math.min(high, range.max ?? Infinity, (range.under ?? Infinity) - TINY));
    return start <= high && inRange(range, start) && !(sliver && range.under !== undefined && range.under - start < 1)
      ? code
      : [];
  });
}
