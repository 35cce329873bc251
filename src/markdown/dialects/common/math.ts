import { continuation, type Line, marginOf } from '../../source/lines.ts';
import type { Page } from '../../source/page.ts';
import type { Form } from '../dialect.ts';

/** Mathematics between lines that start with `opening` and end with `closing`. */
export function readMathBlocks(lines: Line[], page: Page, opening: string, closing: string): Line[] {
  const result: Line[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as Line;
    const margin = line.code || !line.text.includes(opening) ? undefined : marginOf(line.text);
    if (margin === undefined || !line.text.startsWith(opening, margin.length)) {
      result.push(line);
      continue;
    }
    const inside = new RegExp(`^[ \\t>]{0,${continuation(margin).length}}`);
    const texts = [line.text.slice(margin.length + opening.length)];
    // An empty line is an error in TeX, so one ends the search.
    for (
      let next = lines[index + 1];
      !texts.at(-1)?.includes(closing) && next?.text.replace(inside, '').trim() && !next.text.includes('```');
      next = lines[index + texts.length]
    ) {
      texts.push(next.text.replace(inside, ''));
    }
    const tex = texts.join('\n').trim();
    const value = tex.slice(0, -closing.length).trim();
    if (tex.indexOf(closing) !== tex.length - closing.length || !value) result.push(line);
    else {
      result.push(...page.insert(line, margin, [{ type: 'math', value }]));
      index += texts.length - 1;
    }
  }
  return result;
}

/** As Pandoc has it, no space inside the dollars and no digit after them, so that "$5 or $10" is two prices. */
const INLINE = /(?<![\w$\\])(?:\$\$([^$`]+)\$\$|\$(?![\s/])([^$`]*[^\s$`\\(/-])\$(?![\w${(]))/g;

export const math: Form = {
  sign: /\$[^$]*\$/,
  lines: (lines, page) => readMathBlocks(lines, page, '$$', '$$'),
  inline: {
    pattern: INLINE,
    read: ([, double, single]) => [{ type: 'inlineMath', value: (double ?? single ?? '').trim() }],
  },
};
