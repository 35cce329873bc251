const LONG = String.raw`\?\?=?|\?\.|\?:|[=!]==?|=>|<=>|[<>]=|->|<-|\|>|&&=?|\|\|=?|\*\*=?|<<=?|>>>?=?|[-+*/%&|^:]=|::|\+\+`;
/** These are also dashes, dots and stars of prose. */
const SHORT = String.raw`\.\.\.?|--|[-+*/%&|^~!?@<>=$]`;
const ANY = new RegExp(`^(?:${LONG}|${SHORT})$`);
const SIGNS = /[-+*/%&|^~!?@<>=$.:]{1,40}/g;
const ALWAYS = new RegExp(`^(?:${LONG})$`);
const ENCLOSED = new Set(['()', '``', '""', "''", '“”', '‘’']);
const LETTER = /[\p{L}\p{N}]/u;

export function isOperator(word: string): boolean {
  return word.length <= 4 && ANY.test(word);
}

/**
 * The operators of a text: `??` in "a ?? b" and in "a??b", but not in "really??". A sign that prose has too,
 * such as `%`, counts only between brackets or quotes.
 */
export function findOperators(text: string): string[] {
  const operators: string[] = [];
  for (let found = SIGNS.exec(text); found; found = SIGNS.exec(text)) {
    const [before, after] = [text.charAt(found.index - 1), text.charAt(SIGNS.lastIndex)];
    const [run] = found;
    const endsWord = LETTER.test(before) && !LETTER.test(after) && !/[[(]/.test(after);
    // A sentence may end straight after one: "What is ?.?"
    const operator = ENCLOSED.has(before + after)
      ? [run].find(isOperator)
      : [run, run.replace(/[.?!:]$/, '')].find((each) => !endsWord && ALWAYS.test(each));
    if (operator) operators.push(operator);
  }
  return operators;
}
