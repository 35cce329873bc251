import { phrases, without } from '../phrasebook.ts';

/** Whether the whole question only asks for the rest of the last result. */
export function asksForMore(question: string, code: string): boolean {
  return question.length < 80 && phrases(code, 'more').includes(without(question, phrases(code, 'please')));
}
