import { ENGLISH_STOP_WORDS, regularEnglish } from './english.ts';
import { isOperator } from './operators.ts';
import { STEMMERS } from './stemmers.ts';
import { fold, splitWords } from './words.ts';

export interface Language {
  /** The tag's first part: `pt` for `pt-BR`. */
  code: string;
  /** Whether it writes compounds as one word, as German does. */
  compounds: boolean;
  /** Takes a word from `splitWords`. Codes and numbers come back unchanged. */
  stem(word: string): string;
  isStop(word: string): boolean;
  /** The stems of a text, without its stop words. */
  terms(text: string): string[];
}

const COMPOUNDING = new Set(['da', 'de', 'fi', 'hu', 'nl', 'no', 'sv']);
const JAPANESE_GRAMMAR = /^\p{sc=Hiragana}{1,2}$/u;

/** The code under which a tag's words are stemmed and indexed. */
export function shortenTag(lang: string): string {
  return (lang.toLowerCase().split(/[-_]/)[0] ?? '').replace(/^n[bn]$/, 'no');
}

export function writesCompounds(code: string): boolean {
  return COMPOUNDING.has(code);
}

/** A language with no stemmer keeps its words as they are. */
export async function loadLanguage(lang: string): Promise<Language> {
  const code = shortenTag(lang);
  const load = STEMMERS.get(code);
  const [stems, stops] = load ? await Promise.all(load()) : [];
  const english = code === 'en';
  const stopWords = new Set([...(stops?.stopwords ?? []), ...(english ? ENGLISH_STOP_WORDS : [])].map(fold));
  const isStop = (word: string): boolean => stopWords.has(word) || (code === 'ja' && JAPANESE_GRAMMAR.test(word));
  const stem = (word: string): string => {
    if (!stems || isStop(word) || /[\d+#]/.test(word) || isOperator(word)) return word;
    const stemmed = stems.stemmer(english ? regularEnglish(word) : word);
    // "Use" must not become the stop word "us".
    return stemmed === '' ? word : isStop(stemmed) ? `${stemmed}~` : stemmed;
  };
  return {
    code,
    compounds: writesCompounds(code),
    stem,
    isStop,
    terms: (text) => splitWords(text).flatMap((word) => (isStop(word) ? [] : stem(word))),
  };
}
