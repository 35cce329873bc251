import type { Language } from '../../text/language.ts';
import { createTokenizer, isUnspaced } from '../../text/tokenizer.ts';
import { fold } from '../../text/words.ts';
import { EMPTY_WORDS, NOUN_CUES, WEAK_WORDS } from './english.ts';
import type { CaseRestorer } from './restore-case.ts';

/** Something that a page speaks of, in the page's own words. */
export interface Phrase {
  text: string;
  terms: string[];
  /** Its order in the page. */
  place: number;
  /** How strongly the page puts it forward: by repeating it, in bold, or as a heading. */
  stress: number;
  heading: boolean;
}

export interface Passage {
  heading: string;
  depth: number;
  /** Markdown. */
  text: string;
}

const LONGEST_HEADING = 48;
const findWords = createTokenizer({ joiners: "-'’.&/", signs: /\S/, mixedScripts: true });
const splitAsWritten = (text: string): string[] => findWords(text).map((word) => word.text);

/** A page's running text: no code, addresses, markup or template tags. Bold stays, as `**`. */
export function extractProse(markdown: string): string {
  return markdown
    .replace(/^[ \t>]*(```|~~~)[\s\S]*?^[ \t>]*\1.*$/gm, '')
    .replace(/!\[[^\]]*\]\([^)]*\)|\{\{[^{}]*\}\}|\{%[^{}]*%\}|<[^<>\n]*>|&\w+;/g, ' ; ')
    .replace(/\]\([^)\s]*\)|\bhttps?:\S+|\S+@\S+/g, ' ')
    .replace(/[[\]`\\]|(?<!\w)_|_(?!\w)/g, '');
}

/** Finds the candidates for a page's line: its headings, and the names of things in its text. */
export function findPhrases(passages: Passage[], language: Language, restoreCase: CaseRestorer): Phrase[] {
  const english = language.code === 'en';
  const prose = passages.map(({ text }) => extractProse(text));
  const isBreak = (word: string): boolean => {
    const key = fold(word);
    return (
      !/^\p{L}/u.test(word) ||
      (language.isStop(key) && !/^\p{Lu}{2,}$/u.test(word)) ||
      (english && (WEAK_WORDS.has(key) || /'/.test(key)))
    );
  };
  const says = (words: string[]): boolean =>
    words.some((word) => !isBreak(word) && !(english && EMPTY_WORDS.has(fold(word))));
  const found = new Map<string, Phrase & { named: boolean }>();
  const add = (text: string, stress: number, named: boolean, heading = false): void => {
    const terms = [...new Set(language.terms(text))];
    const known = found.get(terms.join(' ')) ?? { text, terms, place: found.size, stress: 0, named, heading };
    if (heading && !known.heading) known.text = text;
    Object.assign(known, {
      stress: known.stress + stress,
      named: known.named || named,
      heading: known.heading || heading,
    });
    if (terms.length > 0) found.set(terms.join(' '), known);
  };
  const top = passages.reduce((least, { depth }) => (depth > 1 ? Math.min(least, depth) : least), 6);

  passages.forEach(({ heading, depth }, index) => {
    const label = heading
      .replace(
        /^(?:(?:step|option|part|phase) )?\d+(?:[.:/)\d]*\s+|[.\d]*—)|\s*\(.*?\)|[\s.:?!]+$|\p{Extended_Pictographic}/giu,
        '',
      )
      .replace(/[:;].*/, '')
      .trim();
    if (depth > 1 && label.length <= LONGEST_HEADING && says(splitAsWritten(label)) && !/[!?.] |"/.test(label)) {
      add(restoreCase(label).replace(/^(what (is|are) )?(an? |the |our )?/, ''), depth <= top ? 7 : 3.5, true, true);
    }
    const tokens = splitAsWritten(`${heading} ; ${prose[index]}`.replaceAll('\n', ' ; '));
    for (let start = 0, end = 0; start < tokens.length; start = end + 1) {
      for (end = start; end < tokens.length && !isBreak(tokens[end] as string); ) end++;
      const run = tokens.slice(start, end);
      if (run.length === 0 || run.length > 3 || !says(run) || run.join(' ').length > 36) continue;
      if (english && /(ly|[^e]ed|ble|ful|ous)$/.test(run.at(-1) ?? '')) continue;
      if (run.length === 1 && run.join().length < (isUnspaced(run.join()) || /^\p{Lu}+$/u.test(run.join()) ? 2 : 4))
        continue;
      const bold = tokens[start - 1] === '*' && tokens[end] === '*';
      const text = restoreCase(run.join(' '));
      const cued =
        !english ||
        NOUN_CUES.has(fold(tokens[start - 1] ?? '')) ||
        (bold && run.length > 1) ||
        /^\p{Lu}.*\p{Lu}/u.test(text);
      add(text, bold ? 1.5 : 1, cued);
    }
  });
  // What a page says only once is rarely its subject, unless the page is too short to repeat itself.
  const isVerb = ({ text, stress }: Phrase): boolean => english && /^[a-z]+ing$/.test(text) && stress < 6;
  const named = [...found.values()].filter((phrase) => phrase.named && (phrase.heading || !isVerb(phrase)));
  const stressed = named.filter(
    ({ stress, terms, text }) => stress >= (terms.length > 1 || /^\p{Lu}/u.test(text) ? 2 : 3),
  );
  return stressed.length >= 4
    ? stressed
    : named.filter((phrase) => phrase.stress > 1 || phrase.terms.length > 1 || named.length < 12);
}
