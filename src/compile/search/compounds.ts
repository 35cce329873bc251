import { listCuts } from '../../text/compounds.ts';
import type { Language } from '../../text/language.ts';
import { fold } from '../../text/words.ts';
import type { Fields } from './fields.ts';

/** This much of a map's text, in characters, holds the simple words that its compounds are made of. */
const SAMPLE = 2_000_000;

/** Splits a compound into words that the map also uses alone, so that "Urlaub" finds "Urlaubsantrag". */
export function compoundSplitter(language: Language, all: Fields[]): (word: string) => string[] {
  if (!language.compounds || all.length === 0) return () => [];
  // A power of two, so that one more page does not change what is read of all the others.
  const share = 2 ** Math.ceil(Math.log2(SAMPLE / all.length));
  const texts = all.map(({ title, line, text }) => `${title} ${line} ${text.join(' ').slice(0, share)}`);
  const written = new Set(texts.flatMap((text) => text.match(/\p{L}{4,}/gu) ?? []));
  const simple = new Set([...written].map(fold).filter((word) => !language.isStop(word)));
  // In a compound, a word may gain a linking sound or lose its last e.
  const forms = new Map<string, string>();
  for (const word of simple)
    for (const form of [`${word}s`, `${word}n`, `${word}es`, `${word}en`, word.replace(/e$/, '')])
      forms.set(form, word);
  for (const word of simple) forms.set(word, word);
  const known = (part: string): string | undefined => forms.get(part);
  return (word) => {
    const cuts = listCuts(word).map(([head, tail]) => ({ head, tail, first: known(head), second: known(tail) }));
    const cut =
      cuts.find(({ first, second }) => first && second) ??
      cuts.find(({ first, second, head, tail }) => (first ?? second) && Math.min(head.length, tail.length) > 5);
    return cut ? [cut.first ?? cut.head, cut.second ?? cut.tail] : [];
  };
}
