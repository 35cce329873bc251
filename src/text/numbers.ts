import { createTokenizer, type Word } from './tokenizer.ts';
import { fold } from './words.ts';

/** A number, and the words that it takes up: `to` is one past the last. */
export interface NumberFound {
  /** The likeliest reading. Not a number for a version such as `1.2.3`. */
  value: number;
  /** Every reading: `1,200` is twelve hundred in London and a little over one in Berlin, and `5 m` may be metres. */
  readings: number[];
  from: number;
  to: number;
}

/** Cuts a text as `findNumbers` needs it. */
export const splitForNumbers: (text: string) => Word[] = createTokenizer({
  fine: true,
  signs: /[\p{Sc}%+#<>≤≥=,.;:!?、。]/v,
});

/** From zero up; then, after the slash, from twenty in tens. A dash holds the place of a word that is also an article. */
const WORDS = new Map(
  Object.entries({
    en: `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen / twenty thirty forty fifty sixty seventy eighty ninety`,
    de: 'null eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf dreizehn vierzehn funfzehn sechzehn siebzehn achtzehn neunzehn / zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig',
    fr: 'zero - deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize / vingt trente quarante cinquante soixante',
    es: 'cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis diecisiete dieciocho diecinueve / veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa',
    pt: 'zero - dois tres quatro cinco seis sete oito nove dez onze doze treze catorze quinze / vinte trinta quarenta cinquenta',
    it: 'zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici / venti trenta quaranta cinquanta',
    nl: 'nul - twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien / twintig dertig veertig vijftig',
    zh: '零 一 二 三 四 五 六 七 八 九',
    ja: '零 一 二 三 四 五 六 七 八 九',
  }).map(([code, words]) => {
    const [units = [], tens = []] = words.split(' / ').map((list) => list.split(' '));
    const values = [
      ...units.map((word, at) => [word, at] as const),
      ...tens.map((word, at) => [word, 20 + at * 10] as const),
    ];
    return [code, new Map<string, number>([...values, ...(/zh|ja/.test(code) ? [['两', 2] as const] : [])])];
  }),
);

const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(' ');
const SCALES = { dozen: 12, hundred: 100, k: 1e3, grand: 1e3, thousand: 1e3, million: 1e6, billion: 1e9 };

const IN_QUESTIONS = new Map(
  Object.entries({ ...SCALES, hundert: 100, tausend: 1e3, mille: 1e3, 十: 10, 百: 100, 千: 1e3, 万: 1e4, 만: 1e4 }),
);
const IN_DOCUMENTS = new Map(Object.entries({ ...SCALES, m: 1e6, bn: 1e9 }));
const ENGLISH = WORDS.get('en') as Map<string, number>;
const COUNTING = new Map([...ENGLISH, ...ORDINALS.map((word, at) => [word, at + 1] as const), ['twice', 2]]);

const CARDINAL = `(?:${[...ENGLISH.keys(), 'hundred', 'thousand'].join('|')})\\b`;
/** A number in English words, as a part of larger patterns. */
export const SPELT = String.raw`\b${CARDINAL}(?:(?:[ -]|(?<=hundred|thousand) and )${CARDINAL}){0,8}`;

/**
 * Numbers in digits or words: "1,200.50", "5k", "twenty-one", "two hundred and fifty". A question's language adds its
 * own words and decimal mark, and idioms such as "a couple of". Without one, as in a document, ordinals count too.
 */
export function findNumbers(words: Word[], lang?: string): NumberFound[] {
  const texts = words.map(({ text }) => fold(text));
  const numbers: NumberFound[] = [];
  for (let at = 0; at < words.length; at++) {
    // The 2 of "G2" counts nothing.
    if (words[at - 1]?.end === words[at]?.start && /^[a-z]{1,2}$/.test(texts[at - 1] ?? '')) continue;
    const found = (lang === undefined ? undefined : readIdiom(texts, at)) ?? readNumber(texts, at, lang);
    if (found) numbers.push(found);
    if (found) at = found.to - 1;
  }
  return numbers;
}

function readIdiom(texts: string[], from: number): NumberFound | undefined {
  const idiom = (value: number, length: number): NumberFound => ({ value, readings: [value], from, to: from + length });
  if (texts[from] === 'couple' && texts[from + 1] === 'of') return idiom(2, 2);
  if (texts[from] === 'single' && texts[from - 1] === 'a') return idiom(1, 1);
  return texts[from] === 'half' && /^an?$/.test(texts[from + 1] ?? '') ? idiom(0.5, 2) : undefined;
}

function readNumber(texts: string[], from: number, lang: string | undefined): NumberFound | undefined {
  const [words, scales] = lang === undefined ? [COUNTING, IN_DOCUMENTS] : [WORDS.get(lang) ?? ENGLISH, IN_QUESTIONS];
  const digits = /^\d/.test(texts[from] ?? '') ? readDigits(texts[from] ?? '', lang) : undefined;
  if (digits?.length === 0) return lang ? undefined : { value: Number.NaN, readings: [], from, to: from + 1 };
  // `room` is the size below which another word may still add to the number: after "twenty", ten.
  let [total, group, digit, room, to] = [0, 0, digits?.[0] ?? 0, digits ? 0 : Infinity, digits ? from + 1 : from];
  for (let at = to; at < from + 16; at++) {
    const text = texts[at] ?? '';
    const [value, scale = 0] = [words.get(text), scales.get(text)];
    if (value !== undefined && value < room) {
      digit += value;
      room = value >= 10 && value % 10 === 0 && (value > 10 || lang === 'fr') ? 10 : 0;
    } else if (scale > 0 && (scale < 1000 || text === '千'))
      [group, digit, room] = [group + (digit || 1) * scale, 0, scale];
    else if (scale > 0 && (at > from || text.length > 5))
      [total, group, digit, room] = [total + (group + digit || 1) * scale, 0, 0, scale];
    else if (at === to && at > from && room >= (lang ? 10 : 100) && /^(and|y|e|et)$/.test(text)) continue;
    else break;
    to = at + 1;
  }
  if (to === from) return undefined;
  const half = texts.slice(to, to + 3).join(' ') === 'and a half';
  // 1.1 times a million is not a whole number in binary.
  const value = Number((total + group + digit + (half ? 0.5 : 0)).toPrecision(15));
  return { value, readings: [value, ...(digits ?? [])], from, to: to + (half ? 3 : 0) };
}

/** The values that digits and their marks can have. The reading with the language's own decimal mark comes first. */
export function readDigits(text: string, lang = 'en'): number[] {
  const digits = text.replace(/[\s']/g, '');
  const readings = [
    /^(\d+|\d{1,3}(,\d{2,3})*,\d{3})(\.\d+)?$/.test(digits) ? [Number(digits.replaceAll(',', ''))] : [],
    /^(\d+|\d{1,3}(\.\d{3})+)(,\d+)?$/.test(digits) ? [Number(digits.replaceAll('.', '').replace(',', '.'))] : [],
  ];
  return (/^(en|zh|ja|ko|hi|th|he|ar)$/.test(lang) ? readings : readings.reverse()).flat();
}
