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

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(' ');
const SCALES: Record<string, number> = {
  hundred: 100,
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  million: 1e6,
  bn: 1e9,
  billion: 1e9,
};
const SPELT = new Map<string, number>([
  ...SMALL.map((word, index): [string, number] => [word, index]),
  ...TENS.map((word, index): [string, number] => [word, 20 + index * 10]),
  ...ORDINALS.map((word, index): [string, number] => [word, index + 1]),
  ['twice', 2],
  ['dozen', 12],
]);

const DIGITS = String.raw`\d{1,3}(?:[ \u00a0\u202f']\d{3})+(?!\d)|\d+(?:[.,]\d+)*`;
const WORDS = String.raw`\b(?:(?:${TENS.join('|')})[- ](?:${SMALL.slice(1, 10).join('|')})|${[...SPELT.keys()].join('|')})\b`;
const NUMBER = new RegExp(String.raw`(${DIGITS}|${WORDS})(?: ?(${Object.keys(SCALES).join('|')})\b)?`, 'gi');
/** After a number: the rest of a range, if it opens one, and then what is counted. */
const UNIT = /^(?: ?(?:to|or|and|[-–]) ?[\d.,]+)?[ -]?(%|\p{L}{2,})/u;

/** Every number in a text, in digits or in English words. */
export function quantitiesOf(written: string): Quantity[] {
  const text = written.normalize('NFKC');
  return [...text.matchAll(NUMBER)].map(({ 0: whole, 1: number = '', 2: scale, index }) => {
    const bare = readingsOf(number);
    const scaled = scale
      ? bare.map((value) => String(Math.round(Number(value) * (SCALES[scale.toLowerCase()] ?? 1))))
      : [];
    const unit = UNIT.exec(text.slice(index + whole.length, index + whole.length + 40))?.[1]?.toLowerCase();
    const label = /(\p{L}+) $/u.exec(text.slice(Math.max(0, index - 24), index))?.[1];
    const name = /\p{Ll} (\p{Lu}\p{L}+) $/u.exec(text.slice(Math.max(0, index - 26), index))?.[1];
    const currency = /\p{Sc}/u.exec(text[index - 1] ?? '')?.[0];
    return { text: whole, currency, values: [...scaled, ...bare], unit, label, name };
  });
}

/** `£500`, `3 nights`, `20%`. */
export function inFull({ text, currency, unit, name }: Quantity): string {
  if (name && !currency) return `${name} ${text}`;
  return currency ? currency + text : `${text}${unit === '%' ? '' : ' '}${unit ?? ''}`.trim();
}

/** `1,200` is twelve hundred in London and a little over one in Berlin, so both readings count. */
function readingsOf(number: string): string[] {
  if (!/^\d/.test(number)) {
    return [
      String(
        number
          .toLowerCase()
          .split(/[- ]/)
          .reduce((sum, word) => sum + (SPELT.get(word) ?? 0), 0),
      ),
    ];
  }
  const digits = number.replace(/[\s']/g, '');
  const readings = [
    /^(\d+|\d{1,3}(,\d{2,3})*,\d{3})(\.\d+)?$/.test(digits) && Number(digits.replaceAll(',', '')),
    /^(\d+|\d{1,3}(\.\d{3})+)(,\d+)?$/.test(digits) && Number(digits.replaceAll('.', '').replace(',', '.')),
  ].flatMap((value) => (value === false ? [] : String(value)));
  // A version, or a date with dots, is compared as it stands.
  return readings.length > 0 && digits.length < 16 ? readings : [digits];
}

/** Letters and digits in one word: `I-765`, `G2`, `ERR_42`. A number with its unit (`500ms`, `3rd`) is not a code. */
const CODE =
  /(?<![A-Za-z\d])(?:[A-Za-z]+\d|[A-Z]+[-_/]\d|\d+-?[A-Z]{2}|[A-Z]+_[A-Z])[A-Za-z\d]*(?:[-_/.][A-Z\d]+(?![a-z]))*/g;

export function codesOf(text: string): string[] {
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

/** Letters that have a case: in Japanese or Korean text, a Latin name runs straight into its neighbours. */
const WORD = /[\p{LC}\p{M}]+(?:['’]\p{LC}+)?/gu;

/** The capitalised words of a clause that owe their capital to no rule of grammar, in runs: `State Pension`. */
export function namesOf(clause: string, nounsHaveCapitals: boolean): string[] {
  const words = [...clause.matchAll(WORD)];
  const long = words.filter(([word]) => word.length > 3);
  const titleCase = long.length > 3 && long.every(([word]) => /^\p{Lu}/u.test(word));
  const runs: { start: number; end: number }[] = [];
  for (const { 0: whole, index } of words) {
    const word = whole.replace(/['’].*/, '');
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
  const words = text.slice(0, 3000).match(/\p{L}+/gu) ?? [];
  return words.filter((word) => /^(der|die|das|und|ist|mit|für|nicht|eine?)$/.test(word)).length > words.length / 40;
}
