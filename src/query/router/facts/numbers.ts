import type { Piece } from './pieces.ts';

/** A number in a question, and the pieces that it takes up. */
export interface NumberFound {
  value: number;
  from: number;
  to: number;
}

const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';

/** From zero up; then, after the slash, from twenty in tens. A dash holds the place of a word that is also an article. */
const WORDS = new Map(
  Object.entries({
    en: `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen / ${TENS}`,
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
    return [code, new Map<string, number>([...values, ['两', 2]])];
  }),
);

const SMALL_SCALES = new Map(Object.entries({ dozen: 12, hundred: 100, hundert: 100, 十: 10, 百: 100, 千: 1000 }));
const LARGE_SCALES = new Map(
  Object.entries({ thousand: 1e3, grand: 1e3, k: 1e3, tausend: 1e3, mille: 1e3, million: 1e6, 万: 1e4, 만: 1e4 }),
);

/** Numbers in digits or words: "1,200.50", "5k", "twenty-one", "two hundred and fifty", "a couple of". */
export function numbersIn(pieces: Piece[], code: string): NumberFound[] {
  const numbers: NumberFound[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const [before, piece] = [pieces[at - 1], pieces[at] as Piece];
    // The 2 of "G2" counts nothing.
    if (before?.end === piece.start && /^[a-z]{1,2}$/.test(before.text)) continue;
    const found = numberAt(pieces, at, code);
    if (found) numbers.push(found);
    if (found) at = found.to - 1;
  }
  return numbers;
}

function numberAt(pieces: Piece[], from: number, code: string): NumberFound | undefined {
  const textAt = (at: number): string => pieces[at]?.text ?? '';
  if (textAt(from) === 'couple' && textAt(from + 1) === 'of') return { value: 2, from, to: from + 2 };
  if (textAt(from) === 'single' && textAt(from - 1) === 'a') return { value: 1, from, to: from + 1 };
  if (textAt(from) === 'half' && /^an?$/.test(textAt(from + 1))) return { value: 0.5, from, to: from + 2 };
  const words = WORDS.get(code) ?? WORDS.get('en');
  // `room` is the size below which another word may still add to the number: after "twenty", ten.
  let [total, group, digit, room, to] = [0, 0, 0, Infinity, from];
  for (let at = from; at < from + 16; at++) {
    const text = textAt(at);
    const value = /^\d/.test(text) ? (at === from ? digitsOf(text, code) : undefined) : words?.get(text);
    const [small, large] = [SMALL_SCALES.get(text), at > from || text.length > 5 ? LARGE_SCALES.get(text) : undefined];
    if (value !== undefined && value < room) {
      digit += value;
      room = !/^\d/.test(text) && value >= 10 && value % 10 === 0 && (value > 10 || code === 'fr') ? 10 : 0;
    } else if (small) [group, digit, room] = [group + (digit || 1) * small, 0, small];
    else if (large) [total, group, digit, room] = [total + (group + digit || 1) * large, 0, 0, large];
    else if (at === to && at > from && room >= 10 && /^(and|y|e|et)$/.test(text)) continue;
    else break;
    to = at + 1;
  }
  if (to === from) return undefined;
  const half = [0, 1, 2].map((step) => textAt(to + step)).join(' ') === 'and a half';
  return { value: total + group + digit + (half ? 0.5 : 0), from, to: to + (half ? 3 : 0) };
}

/** A mark before exactly three digits groups thousands, unless it is the language's decimal mark. */
function digitsOf(text: string, code: string): number | undefined {
  const decimal = /^(en|zh|ja|ko|hi|th|he|ar)$/.test(code) ? '.' : ',';
  const plain = text.replace(/[., ](?=\d{3}(?!\d))/g, (mark) => (mark === decimal ? mark : '')).replace(',', '.');
  return Number.isFinite(Number(plain)) ? Number(plain) : undefined;
}
