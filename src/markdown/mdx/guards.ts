import { LIMITS } from '../../model/limits.ts';
import { MOST_OPEN, NestingError } from '../guards.ts';

/* The MDX parser is native code. What overflows its stack would end the process, with no word of the file at fault. */

const MOST_BRACKETS = LIMITS.nesting * 2;
const MOST_CHAINED = 2500;
/** Each may be an element or a type, and the parser's time doubles with each that is left open. */
const MOST_BARE_TAGS = 16;

const SHOWN_CODE =
  /^[ \t]*(?<fence>`{3,20}|~{3,20})[^`\n]*\n[\s\S]*?(?:^[ \t]*\k<fence>|(?![\s\S]))|`[^`\n]{1,1000}`/gm;
/** Operators and keywords whose operand may start with another. `name="value"`, `name={value}` and `a - b` are not among them. */
const CHAINED = String.raw`[!~?:]|(?<!\w)=|=(?!["'{])|\*\*|(?<![\w)\]] ?)[+-]|\b(?:new|typeof|void|delete|await|yield|if|for|while|with|do|extends)\b`;
const MARKS = new RegExp(
  String.raw`(?<shown>${SHOWN_CODE.source})|(?<chained>${CHAINED})|(?<tags>(?:<[\w.]{0,40}>\s{0,80}){${MOST_BARE_TAGS + 1}})|(?<module>^(?:import|export) )|[([{}\]),]|;(?!\s*else\b)|(?<=[^=>?:!~+*\s-])\n\n`,
  'gm',
);

function refuseOpenTags(body: string): void {
  if (body.length < MOST_OPEN * 3) return;
  let depth = 0;
  for (const [, closes, empty] of body
    .replace(SHOWN_CODE, '0')
    .matchAll(/<(\/?)[a-z][\w-]{0,40}(?:[^<>]{0,1000}(\/)>)?/gi)) {
    if (!empty) depth = Math.max(0, depth + (closes ? -1 : 1));
    if (depth > MOST_OPEN) throw new NestingError(1, 'Elements are left open', MOST_OPEN);
  }
}

export function refuseDeepMdx(body: string): void {
  refuseOpenTags(body);
  const marks = new RegExp(MARKS);
  /** For each open bracket, the length of the chain in which it stands. */
  const outer: number[] = [];
  let [chain, braces, inModule] = [0, 0, false];
  for (let found = marks.exec(body); found; found = marks.exec(body)) {
    const { 0: mark, index, groups = {} } = found;
    const inCode = braces > 0 || inModule;
    // In prose, backticks show code. In code they make a template, whose contents are parsed.
    if (groups.shown && inCode) marks.lastIndex = index + 1;
    braces = Math.max(0, braces + Number(mark === '{') - Number(mark === '}'));
    if (groups.module) inModule = true;
    else if (groups.chained) chain += Number(inCode);
    else if ('([{'.includes(mark)) outer.push(chain);
    else if (')]}'.includes(mark)) chain = outer.pop() ?? 0;
    else if (',;'.includes(mark)) chain = outer.at(-1) ?? 0;
    else if (mark === '\n\n' && braces === 0) [chain, inModule] = [0, false];

    const line = (): number => body.slice(0, index).split('\n').length;
    if (outer.length > MOST_BRACKETS) throw new NestingError(line(), 'Brackets are nested', MOST_BRACKETS);
    if (chain > MOST_CHAINED) throw new NestingError(line(), 'Operators are chained', MOST_CHAINED);
    if (groups.tags && inCode) throw new NestingError(line(), 'Bare tags open in a row in code', MOST_BARE_TAGS);
  }
}
