import type { FactWord } from './fact-words.ts';
import type { Mention } from './mentions.ts';

const PERSON = new Set(
  `manager boss supervisor lead director colleague coworker teammate report intern assistant client customer friend partner
  spouse wife husband son daughter child kid mother father mum mom dad parent brother sister neighbour neighbor landlord`.split(
    /\s+/,
  ),
);
const POSSESSIVE = /^(my|our|his|her|their)$/;
const OPENS_A_CLAUSE = /^([.!?;]|but|and|while|so)$/;

/** Whether English words tell of another person, in a question that asks about the asker: "My manager is in Canada." */
export function isOfSomeoneElse(pieces: FactWord[], { from }: Mention): boolean {
  const namesPerson = (at: number): boolean =>
    POSSESSIVE.test(pieces[at]?.text ?? '') &&
    pieces
      .slice(at + 1, at + 3)
      .some(
        ({ key }, place) =>
          PERSON.has(key) && (place === 0 || /^(line|team|new|old)$/.test(pieces[at + 1]?.text ?? '')),
      );
  const start = pieces.findLastIndex(({ text }, at) => at < from && OPENS_A_CLAUSE.test(text)) + 1;
  const isAsker = ({ text }: FactWord): boolean => /^(i|i'm|im|we|me)$/.test(text);
  const person = pieces.findIndex(
    (_, at) =>
      at >= start && at < from && (namesPerson(at) || (at === start && /^(he|she|they)$/.test(pieces[at]?.text ?? ''))),
  );
  if (person < 0) return false;
  // "My manager asked me to go to Oslo" returns to the asker.
  if (from > person + 2 && pieces.slice(person, from).some(isAsker)) return false;
  return pieces.some((piece, at) => isAsker(piece) || (piece.text === 'my' && !namesPerson(at)));
}
