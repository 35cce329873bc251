import type { MapNode } from '../../model/corpus.ts';
import { splitSentences } from '../../text/sentences.ts';
import { splitWords } from '../../text/words.ts';
import { page } from '../example.ts';
import { splitClauses, writtenNodes } from '../lines.ts';
import { type Finding, type Rule, reportLine } from '../rule.ts';
import { quoted } from '../wording.ts';

const UNITS =
  '(?:(?:working|business|calendar|paid) )?(?:minute|hour|day|night|week|month|year|mile|percent|dollar|euro|pound|character)s?';
const AMOUNT = String.raw`(?:[$€£¥₩₹] ?\d[\d.,]*|\d[\d.,]* ?(?:%|€|p\b|(?:USD|EUR|GBP)\b|${UNITS}\b))`;
const HEDGE = '(?:(?:up to|at most|at least|only|about|within|a maximum of|an?|exactly) )*';

/** A number in a condition (`you stay over 3 nights`) helps to choose. These forms state a result. */
const STATEMENTS = [
  `\\b(?:gets?|receives?|earns?|accrues?|pays?|costs?|(?<!(?:you|I|we|to) )takes?|lasts?|reimburses?|(?:can|may) (?:claim|take|spend|expense|carry over)|entitled to|(?:capped|paid|reimbursed|set|fixed) at|limited to|allowed) ${HEDGE}${AMOUNT}`,
  `\\b(?:limit|cap|rate|allowance|fee|budget|deadline|maximum|minimum|period|notice|price|stipend|diem|leave|answer)(?: is| are|:) ${HEDGE}${AMOUNT}`,
  `\\b(?:must|due|are \\w+ed|is \\w+ed)\\b[^,.]{0,50} within ${AMOUNT}`,
].map((source) => new RegExp(`${source}(?![\\d.,]* ?or (?:more|less|fewer|over|under|longer))`, 'i'));
const ASKS =
  /\b(?:if|whether|that|when|who|why|how|what|which|unless|wonder|(?:can|do|does|will|must|am|should) (?:I|my|we))\b/i;

const BODY = 'You have 25 days, or fewer if you work part time.';

export const givesAnswer: Rule = {
  name: 'gives-answer',
  severity: 'warning',
  finds: 'A line that states the answer.',
  reason:
    'An agent that finds the answer in the row does not open the document, and so misses its conditions and exceptions. The line also goes stale when the figure changes.',
  bad: { 'leave/annual.md': page('use_when: Staff get 25 days of holiday', BODY) },
  good: { 'leave/annual.md': page('use_when: You want to know how many days of holiday you get', BODY) },
  *check(corpus): Iterable<Finding> {
    for (const node of writtenNodes(corpus)) {
      const answer = splitClauses(node).find((clause) => statesResult(clause) || copiesFigure(node, clause));
      if (!answer) continue;
      const hint = 'Name the question (how much, how long, who may), and leave the answer to the document.';
      yield reportLine(node, `The line gives the answer: ${quoted(answer)}`, hint);
    }
  },
};

function statesResult(clause: string): boolean {
  if (/^(yes|no)[,:]\s/i.test(clause)) return true;
  if (!/\d/.test(clause) || clause.endsWith('?')) return false;
  return STATEMENTS.some((statement) => {
    const found = statement.exec(clause);
    return found !== null && !ASKS.test(clause.slice(0, found.index).replace(/^.*[:.] /, ''));
  });
}

/** In any language: a `use_when` that is a whole sentence of the text, figure and all. */
function copiesFigure(node: MapNode, clause: string): boolean {
  if (node.lineSource !== 'use_when' || !/(?<![\p{Script=Latin}\d-])\d/u.test(clause)) return false;
  const words = splitWords(clause);
  if (words.length < 5) return false;
  const copy = words.join(' ');
  return node.sections.some(({ plain }) =>
    splitSentences(plain).some((sentence) => {
      const near = Math.abs(sentence.length - clause.length) < 6;
      return near && /[.!。]$/.test(sentence) && splitWords(sentence).join(' ') === copy;
    }),
  );
}
