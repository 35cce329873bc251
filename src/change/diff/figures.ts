import { MONTHS, readDay } from '../../text/dates.ts';
import { findNumbers, SPELT, splitForNumbers } from '../../text/numbers.ts';
import { splitSentences } from '../../text/sentences.ts';
import { DIGITS } from '../../text/tokenizer.ts';

/** An amount, a duration or a date in a text. */
export interface Figure {
  kind: 'amount' | 'duration' | 'date';
  /** As written. */
  text: string;
  /** The same for `$1,000` and `$1000.00`, or `two days` and `2 days`. */
  value: string;
  sentence: string;
  /** How many figures come before it in the sentence. */
  place: number;
}

const SCALE = String.raw`(?:\s?(?:k|m|bn|thousand|million|billion)\b)?`;
const NUMBER = String.raw`(?:${DIGITS}(?:\s?(?:-|–|to)\s?${DIGITS})?|${SPELT})`;
const CODES = 'USD|CAD|EUR|GBP|AUD|NZD|CHF|JPY|CNY|KRW|INR|BRL|MXN|SEK|NOK|DKK|PLN|ZAR|SGD|HKD|IDR';
const MONTH = String.raw`\b(?:${MONTHS.map((month) => `${month.slice(0, 3)}(?:${month.slice(3)})?`).join('|')}|sept)\b`;
const ORDINAL = String.raw`\d{1,2}(?:st|nd|rd|th)?\b`;
const TIME_UNIT =
  '(?:milliseconds?|ms|seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|nights?|weeks?|fortnights?|months?|quarters?|years?|' +
  'minuten?|stunden?|tagen?|tage?|wochen?|monaten?|monate?|jahren?|jahre?|heures?|jours?|semaines?|mois|ans?|' +
  String.raw`horas?|d[ií]as?|semanas?|meses|años?|anos?)(?!\p{L})`;

const KINDS: [Figure['kind'], string[]][] = [
  [
    'date',
    [
      String.raw`\d{4}[-/.]\d{1,2}[-/.]\d{1,2}\b|\d{1,2}[-/.]\d{1,2}[-/.]\d{4}\b`,
      String.raw`\d{4}\s?[年년]\s?\d{1,2}\s?[月월](?:\s?\d{1,2}\s?[日일])?`,
      String.raw`${ORDINAL}\.?[ -](?:of )?${MONTH}(?:,?[ -]\d{4}\b)?`,
      String.raw`${MONTH}\.? (?:${ORDINAL}(?:,? \d{4}\b)?|\d{4}\b)`,
      String.raw`\d{1,2}(?::\d\d)?\s?[ap]\.?m\b|\d{1,2}:\d\d\b`,
    ],
  ],
  [
    'duration',
    [
      String.raw`${NUMBER}(?: \(\d+\))?[ -]?(?:(?:business|working|work|calendar|consecutive|paid|full)[ -]){0,2}${TIME_UNIT}`,
      `${DIGITS}\\s?(?:時間|小时|か月|个月|週間|시간|개월|[日天年일주년])`,
    ],
  ],
  [
    'amount',
    [
      String.raw`(?:\b(?:${CODES})\s?\p{Sc}?|(?:\b(?:US|CA|C|A|R))?\p{Sc})\s?${DIGITS}${SCALE}(?:\s?(?:${CODES})\b)?`,
      String.raw`${NUMBER}${SCALE}\s?(?:\p{Sc}|[%円元원]|(?:${CODES}|per ?cent|dollars?|euros?|pounds?|cents?|pence|yen)\b)`,
      // A number with no unit that we know is an amount too: a limit of 20 seats, or a rate in a table.
      String.raw`(?<![\p{L}\d_.#/-])${DIGITS}`,
    ],
  ],
];

const ANY_NUMBER = new RegExp(`${DIGITS}|${SPELT}`, 'i');

// No figure starts in the middle of a number, which also keeps a long run of digits from being tried at each one.
const FIGURE = new RegExp(
  String.raw`(?!(?<=\d[,.']?)\d)(?:${KINDS.map(([kind, forms]) => `(?<${kind}>${forms.join('|')})`).join('|')})`,
  'giu',
);

/** Finds the figures of a text, in order, each with the sentence that holds it. */
export function findFigures(text: string): Figure[] {
  return splitSentences(text).flatMap((piece) => {
    const sentence = piece.replace(/\s+/g, (space) => (/^[\u00a0\u202f]$/.test(space) ? space : ' ')).trim();
    if (!ANY_NUMBER.test(sentence)) return [];
    return [...sentence.matchAll(FIGURE)].map(({ 0: found, groups = {} }, place): Figure => {
      const kind = KINDS.find(([name]) => groups[name] !== undefined)?.[0] ?? 'amount';
      return { kind, text: found, value: valueIn(kind, found), sentence, place };
    });
  });
}

function valueIn(kind: Figure['kind'], text: string): string {
  const day = kind === 'date' && readDay(text);
  if (day && 'day' in day) return day.day;
  const words = splitForNumbers(text);
  let plain = text;
  // `1.10` is a later version than `1.1`, and `1.200` may be either of two amounts, so those stay as written.
  for (const { value, from, to } of findNumbers(words, 'en').reverse()) {
    const [start, end] = [words[from]?.start, words[to - 1]?.end];
    const isUnsure = /^\d+\.\d*[1-9]0+$|\d{16}/.test(text) || /^\d+\.\d{3}$/.test(text.slice(start, end));
    if (!isUnsure) plain = plain.slice(0, start) + value + plain.slice(end);
  }
  return plain.toLowerCase().replace(/(?<=\p{L}{2})s\b|(?<!\d)-|-(?!\d)|\s/gu, '');
}

/** A long sentence is shown from a little before the figure to a little after. */
export function excerptSentence({ sentence, text }: Figure): string {
  if (sentence.length <= 200) return sentence;
  const index = sentence.indexOf(text);
  const [start, end] = [Math.max(0, index - 90), index + 110];
  const middle = sentence.slice(start, end).toWellFormed();
  return (start > 0 ? middle.replace(/^\S*\s/, '… ') : middle).replace(/\s\S*$/, (last) =>
    end < sentence.length ? ' …' : last,
  );
}
