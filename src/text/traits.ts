import { memoize } from '../model/memoize.ts';
import { fold } from './words.ts';

/* What commonly sets look-alike documents apart: a country, a platform, a plan, a role or a year. */

export interface Trait {
  axis: string;
  code: string;
  /** As the text has it. */
  words: string;
  start: number;
}

/** Each value's code, then its other spellings. Countries and years are not listed. */
const LISTED: Record<string, string> = {
  platform: 'windows, macos/mac/osx/macbook, linux/ubuntu/debian, android, ios/iphone/ipad',
  plan: 'free, basic, starter, pro, premium, enterprise',
  role: 'employee, contractor/freelancer, intern, manager/supervisor, volunteer, student',
  hours: 'full time/fulltime, part time/parttime',
};

/** What `Intl` lacks: everyday names of countries, and the words for their people. */
const ALSO: Record<string, string> = {
  us: 'USA/U.S./U.S.A./America/American',
  gb: 'UK/U.K./Britain/Great Britain/British/England/Scotland/Wales',
  ca: 'Canadian',
  au: 'Australian',
  de: 'German',
  fr: 'French',
  es: 'Spanish',
  it: 'Italian',
  nl: 'Dutch/Holland',
  ie: 'Irish',
  in: 'Indian',
  jp: 'Japanese',
  cn: 'Chinese',
  br: 'Brazilian',
  mx: 'Mexican',
  pt: 'Portuguese',
  pl: 'Polish',
  ch: 'Swiss',
  se: 'Swedish',
  kr: 'Korea/Korean',
  ae: 'UAE',
  tr: 'Turkey',
  cz: 'Czech Republic',
};

/** Codes of groups of countries, of private use, and those that have been withdrawn. */
const NO_COUNTRY = /^(eu|ez|un|qo|zz|x[ab]|uk|an|bu|cs|dd|dy|fx|hv|nh|rh|su|tp|vd|yd|yu|zr)$/;

/** Every country by its code, with its names in English and in this language. The first is the usual one. */
export const listCountries: (lang: string) => Map<string, string[]> = memoize((lang: string) => {
  const namers = [...new Set([lang, 'en'])].map(
    (locale) => new Intl.DisplayNames([locale, 'en'], { type: 'region', fallback: 'none' }),
  );
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const codes = letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((code) => !NO_COUNTRY.test(code));
  return new Map(
    codes.flatMap((code): [string, string[]][] => {
      const names = namers.flatMap((namer) => namer.of(code.toUpperCase()) ?? []);
      return names.length > 0
        ? [[code, [...new Set([...names, ...(code === 'us' ? ['US'] : []), ...(ALSO[code]?.split('/') ?? [])])]]]
        : [];
    }),
  );
}, new Map());

const spell = (words: string): string =>
  fold(words)
    .replace(/\./g, '')
    .replace(/[^\p{L}\d]+/gu, ' ');

const indexSpellings = memoize((lang: string) => {
  const listed = Object.entries(LISTED).flatMap(([axis, values]) =>
    values.split(', ').flatMap((value) => {
      const [code = '', ...others] = value.split('/');
      return [code, ...others]
        .flatMap((word) => (axis === 'role' ? [word, `${word}s`] : word))
        .map((word) => [word, { axis, code: code.replace(' ', '-') }] as const);
    }),
  );
  const countries = [...listCountries(lang)].flatMap(([code, names]) =>
    names
      .flatMap((name) => (name.endsWith('an') ? [name, `${name}s`] : name))
      .map((name) => [spell(name), { axis: 'country', code }] as const),
  );
  return new Map([...countries, ...listed]);
}, new Map());

/** The other spellings of a value that is not a country. */
export function listSpellings(axis: string, code: string): string[] {
  return (
    LISTED[axis]
      ?.split(', ')
      .map((value) => value.split('/'))
      .find(([first]) => first === code.replace('-', ' ')) ?? []
  );
}

/** In a `name`, such as a path, "us" is the country. In a sentence it must be in capitals, or follow "the". */
export function findTraits(text: string, lang: string, kind: 'name' | 'sentence'): Trait[] {
  const spellings = indexSpellings(lang);
  const words = [...text.matchAll(/(?:\p{L}\.){2,}|[\p{L}\d]+/gu)];
  const traits: Trait[] = [];
  for (let at = 0; at < words.length; at++) {
    const start = words[at]?.index ?? 0;
    for (const length of [3, 2, 1]) {
      const last = words[at + length - 1];
      const written = last ? text.slice(start, last.index + last[0].length) : '';
      const found = /^(19|20)\d\d$/.test(written) ? { axis: 'year', code: written } : spellings.get(spell(written));
      const isPronoun =
        /^[Uu]s$/.test(written) &&
        (kind === 'name' ? /^(about|contact|join|with|to|for)$/i : /^(?!the$)/i).test(words[at - 1]?.[0] ?? '');
      if (!found || isPronoun) continue;
      traits.push({ ...found, words: written, start });
      at += length - 1;
      break;
    }
  }
  return traits;
}
