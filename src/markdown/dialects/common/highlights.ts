import { findInProse, NOT_WORDS, replaceFound } from '../../source/prose.ts';
import type { Form } from '../dialect.ts';

/** A form for words between two marks, which stand for an HTML element. The pattern's one group is those words. */
export function wrapsWords(element: string, sign: RegExp, pattern: RegExp): Form {
  return {
    sign,
    lines: (lines) =>
      replaceFound(
        lines,
        findInProse(lines, pattern, NOT_WORDS),
        ({ groups: [, words = ''] }) => `<${element}>${words.replaceAll('\\ ', ' ')}</${element}>`,
      ),
  };
}

/** `==marked words==` */
export const highlights: Form = {
  ...wrapsWords(
    'mark',
    /==[^\s=]/,
    /(?<![\w=\\{])==(?![\s="'])((?:(?!==|\n\s*\n)[\s\S]){1,2000})(?<![\s\\])==(?![\w=])/dg,
  ),
  anywhere: true,
};
