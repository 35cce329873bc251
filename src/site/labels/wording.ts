import type { Day } from '../../model/day.ts';
import type { Period } from '../../model/format.ts';
import type { Labels } from './en.ts';

/** Each table is a chunk of its own, so that a browser fetches one. */
const TABLES: Record<string, () => Promise<Labels>> = {
  de: async () => (await import('./de.ts')).de,
  ja: async () => (await import('./ja.ts')).ja,
  ko: async () => (await import('./ko.ts')).ko,
};

/** The site's own words, in one language. Pages and their scripts use the same. */
export interface Wording {
  lang: string;
  say(label: keyof Labels, values?: Record<string, string | number>): string;
  number(value: number): string;
  day(day: Day): string;
  period(period: Period): string;
}

export async function loadWording(tag: string): Promise<Wording> {
  const lang = tag.replaceAll('_', '-');
  const labels = (await TABLES[primaryLanguage(lang)]?.()) ?? (await import('./en.ts')).en;
  const locale = chooseLocale(lang);
  const numbers = new Intl.NumberFormat(locale);
  const days = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeZone: 'UTC' });
  const day = (value: Day): string => days.format(new Date(`${value}T00:00:00Z`));

  const say: Wording['say'] = (label, values) => {
    if (!values) return labels[label];
    const [one = '', several = one] = labels[label].split('|');
    return (values.n === 1 ? one : several).replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = values[name] ?? '';
      return typeof value === 'number' ? numbers.format(value) : value;
    });
  };
  const period = ({ from, until, ended }: Period): string => {
    if (from && until) return say('between', { from: day(from), until: day(until) });
    if (from) return say('from', { from: day(from) });
    if (until) return say('until', { until: day(until) });
    return say(ended ? 'outdated' : 'undated');
  };
  return { lang, say, number: numbers.format, day, period };
}

export function primaryLanguage(tag: string): string {
  return tag.split(/[-_]/)[0]?.toLowerCase() ?? '';
}

/** A tag that `Intl` lacks must not fall back to the machine's locale, or two builds would differ. */
function chooseLocale(lang: string): string {
  try {
    return lang === 'en' ? 'en-GB' : (Intl.DateTimeFormat.supportedLocalesOf(lang)[0] ?? 'en-GB');
  } catch {
    return 'en-GB';
  }
}

/** A language in its own words. */
export function nameLanguage(tag = ''): string {
  const locale = chooseLocale(tag);
  try {
    const name = new Intl.DisplayNames(locale, { type: 'language', languageDisplay: 'standard' }).of(tag) ?? tag;
    return name.charAt(0).toLocaleUpperCase(locale) + name.slice(1);
  } catch {
    return tag;
  }
}
