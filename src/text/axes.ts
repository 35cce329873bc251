import { wordKey } from '../model/cells.ts';
import type { Axis } from '../model/format.ts';
import type { FrontMatter } from '../model/front-matter.ts';
import { oneLine } from './one-line.ts';
import { listCountries } from './traits.ts';

/** The one axis that needs no declaration. */
export const COUNTRY = 'country';

type Declared = NonNullable<FrontMatter['conditions']>[string];

/** A country's code, from that or from any of its names. */
export function findCountry(given: string, lang: string): string | undefined {
  const countries = listCountries(lang);
  const key = wordKey(given);
  return countries.has(key)
    ? key
    : [...countries].find(([, names]) => names.some((name) => wordKey(name) === key))?.[0];
}

/** A country with no words gets its names. With no values at all, the axis has the countries among `used`. */
export function compileAxis(name: string, { ask, unit = [], values }: Declared, lang: string, used: string[]): Axis {
  const isCountry = wordKey(name) === COUNTRY;
  const named = isCountry ? used.flatMap((given) => findCountry(given, lang) ?? []).sort() : [];
  const read = Object.entries(values ?? Object.fromEntries(named.map((code) => [code, []]))).map(([code, value]) => {
    const { words = [], ...range } = Array.isArray(value) ? { words: value } : value;
    const names = isCountry && words.length === 0 ? listCountries(lang).get(findCountry(code, lang) ?? '') : undefined;
    return { code: oneLine(code), words: names ?? words.map(oneLine), ...(Object.keys(range).length > 0 && { range }) };
  });
  return { name: oneLine(name), ask: oneLine(ask ?? `Which ${name} applies?`), unit: unit.map(oneLine), values: read };
}
