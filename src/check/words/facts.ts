import { findNumbers, splitForNumbers } from '../../text/numbers.ts';
import { createTokenizer } from '../../text/tokenizer.ts';

/** A number as it was written, the ways to read it, and the word for what it counts. */
export interface Quantity {
  text: string;
  values: string[];
  currency?: string;
  unit?: string;
  /** The word before it, as written: `Tier` in `Tier 4`. */
  label?: string;
  /** That word, where its capital shows that the two are one name. */
  name?: string;
}

/** After a number: the rest of a range, if it opens one, and then what is counted. */
const UNIT = /^(?: ?(?:to|or|and|[-–]) ?[\d.,]+)?[ -]?(%|\p{L}{2,})/u;

/** Every number in a text, in digits or in English words. */
export function findQuantities(written: string): Quantity[] {
  const text = written.normalize('NFKC');
  const words = splitForNumbers(text);
  return findNumbers(words).map(({ readings, from, to }) => {
    const index = words[from]?.start ?? 0;
    const whole = text.slice(index, words[to - 1]?.end);
    // A version, a date with dots or a very long number is compared as it stands.
    const values = readings.length === 0 || /\d{16}/.test(whole) ? [whole] : readings.map(String);
    const unit = UNIT.exec(text.slice(index + whole.length, index + whole.length + 40))?.[1]?.toLowerCase();
    const label = /(\p{L}+) $/u.exec(text.slice(Math.max(0, index - 24), index))?.[1];
    const name = /\p{Ll} (\p{Lu}\p{L}+) $/u.exec(text.slice(Math.max(0, index - 26), index))?.[1];
    const currency = /\p{Sc}/u.exec(text[index - 1] ?? '')?.[0];
    return { text: whole, currency, values, unit, label, name };
  });
}

/** `£500`, `3 nights`, `20%`. */
export function inFull({ text, currency, unit, name }: Quantity): string {
  if (name && !currency) return `${name} ${text}`;
  return currency ? currency + text : `${text}${unit === '%' ? '' : ' '}${unit ?? ''}`.trim();
}

/** Letters and digits in one word: `I-765`, `G2`, `ERR_42`. A number with its unit (`500ms`, `3rd`) is not a code. */
const CODE =
  /(?<![A-Za-z\d])(?:[A-Za-z]+\d|[A-Z]+[-_/]\d|\d+-?[A-Z]{2}|[A-Z]+_[A-Z])[A-Za-z\d]*(?:[-_/.][A-Z\d]+(?![a-z]))*/g;

export function findCodes(text: string): string[] {
  return text.match(CODE) ?? [];
}

export function withoutCodes(text: string): string {
  return text.replace(CODE, ' ');
}

/** Finds a code whatever its case, and with or without the marks between its parts. */
export function codePattern(code: string): RegExp {
  const parts = code.match(/[A-Za-z]+|\d+/g) ?? [];
  return new RegExp(`(?<![a-z\\d])${parts.join('[\\s_./\\u2010-\\u2015-]?')}s?(?![a-z\\d])`, 'i');
}

const findWords = createTokenizer({ joiners: "'’" });

/** The capitalised words of a clause that owe their capital to no rule of grammar, in runs: `State Pension`. */
export function findNames(clause: string, nounsHaveCapitals: boolean): string[] {
  const words = findWords(clause).filter(({ text }) => /^\p{LC}/u.test(text));
  const long = words.filter(({ text }) => text.length > 3);
  const titleCase = long.length > 3 && long.every(({ text }) => /^\p{Lu}/u.test(text));
  const runs: { start: number; end: number }[] = [];
  for (const { text: whole, start: index } of words) {
    const word = whole.replace(/[^\p{LC}\p{M}].*/u, '');
    const opens = /(^|[.!?:(–—"“]|\s-)[\s"'“‘¿¡]*$/.test(clause.slice(Math.max(0, index - 6), index));
    // `(CSP)` after a name only abbreviates it.
    if (
      runs.at(-1)?.end === index - 2 &&
      /^\(\p{Lu}+\)/u.test(clause.slice(index - 1)) &&
      clause.slice(runs.at(-1)?.start, index).split(' ').length > 2
    )
      continue;
    const marked = /^.+\p{Lu}/u.test(word) && /\p{Ll}/u.test(clause);
    if (word.length < 2 || !(marked || (/^\p{Lu}/u.test(word) && !opens && !titleCase && !nounsHaveCapitals))) continue;
    const last = runs.at(-1);
    if (last && clause.slice(last.end, index) === ' ') last.end = index + word.length;
    else runs.push({ start: index, end: index + word.length });
  }
  return runs.map(({ start, end }) => clause.slice(start, end));
}

/** Whether a text gives every noun a capital, as German does. A map's `lang` does not speak for each of its pages. */
export function capitalisesNouns(text: string): boolean {
  const words = findWords(text.slice(0, 3000)).filter((word) => /^\p{L}/u.test(word.text));
  return (
    words.filter((word) => /^(der|die|das|und|ist|mit|für|nicht|eine?)$/.test(word.text)).length > words.length / 40
  );
}
