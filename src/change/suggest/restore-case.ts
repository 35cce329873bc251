import type { Language } from '../../text/language.ts';

export type CaseRestorer = (text: string) => string;

/** Spells words as the pages do inside a sentence, so that a heading's capitals go and a name's stay. */
export function createCaseRestorer(prose: string, language: Language): CaseRestorer {
  if (language.code === 'de') return (text) => text;
  const votes = new Map<string, number>();
  const vote = (text: string, capital: boolean): void => {
    votes.set(text.toLowerCase(), (votes.get(text.toLowerCase()) ?? 0) + (capital ? 1 : -2));
  };
  for (const [run] of prose.matchAll(/(?<=\s\p{Ll}+,? )[\p{L}\p{N}]+(?: [\p{L}\p{N}]+)*/gu)) {
    const words = run.split(' ');
    words.forEach((word, index) => {
      const [capital, previous = ''] = [/^\p{Lu}/u.test(word), words[index - 1]];
      if (!/^\p{Lu}/u.test(previous)) vote(word, capital);
      if (previous) vote(`${previous} ${word}`, capital && /^\p{Lu}/u.test(previous));
    });
  }
  const isName = (text: string): boolean => (votes.get(text.toLowerCase()) ?? 0) > 0;
  return (text) => {
    const words = text.split(' ');
    const spelt = words.map((word, index) => {
      const pairs = [words.slice(index - 1, index + 1), words.slice(index, index + 2)].filter(
        ({ length }) => length === 2,
      );
      // "Google Meet" is a name because "Google" is one; "Security Policy" is only a title.
      if (pairs.some((pair) => isName(pair.join(' ')) && pair.some(isName))) return word;
      return word.replace(/(?<![\p{L}\p{N}])(?:\p{Lu}\p{Ll}+|A)(?![\p{L}\p{N}])/gu, (part) =>
        isName(part) ? part : part.toLowerCase(),
      );
    });
    return spelt.join(' ');
  };
}
