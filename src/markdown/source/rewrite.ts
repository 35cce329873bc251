import type { Form } from '../dialects/dialect.ts';
import { continuation, type Line, marginOf, markCode, splitLines } from './lines.ts';
import { Marks } from './marks.ts';
import type { Page } from './page.ts';

const CODE_SPAN = /\\.|(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g;

/** A body after its dialect's forms, ready for the parser. It has no `lines` where none of them applied. */
export function rewriteSource(
  body: string,
  firstLine: number,
  forms: Form[],
  page: Page,
): { text: string; lines?: Line[] } {
  const applies = (form: Form, text: string): boolean =>
    Boolean(form.include ?? form.lines ?? form.inline) && (form.sign?.test(text) ?? true);
  // With empty lines for the front matter, every position is the file's own.
  if (!forms.some((form) => applies(form, body))) return { text: '\n'.repeat(firstLine - 1) + body };

  let [lines, text] = [splitLines(body, firstLine), body];
  const update = (next: Line[]): boolean => {
    const before = text;
    [lines, text] = [markCode(next, page.format), next.map((line) => line.text).join('\n')];
    return text !== before;
  };
  update(lines);
  const settled = new Set<Line>();
  for (let more = true; more; ) {
    const including = forms.filter((form) => form.include && applies(form, text));
    const expand = (line: Line): Line[] | undefined => {
      for (const form of settled.has(line) ? [] : including) {
        const brought = form.include?.(line, page);
        // What the page's own line became, such as an escaped include, is final.
        for (const result of brought ?? []) if (result.through === line.through) settled.add(result);
        if (brought) return brought;
      }
      return void settled.add(line);
    };
    more = including.length > 0 && update(lines.flatMap((line) => expand(line) ?? line));
  }
  for (const form of forms) if (form.lines && applies(form, text)) update(form.lines(lines, page));
  for (const form of forms) {
    if (!form.inline || !applies(form, text)) continue;
    for (const line of lines) if (!line.code) line.text = rewriteInline(line, form.inline, page);
  }
  lines = lines.flatMap((line, index) =>
    endsHtml(line, lines[index - 1], page) ? [{ ...line, text: continuation(marginOf(line.text)) }, line] : line,
  );
  return { text: lines.map((line) => line.text).join('\n'), lines };
}

function rewriteInline(line: Line, { pattern, read }: NonNullable<Form['inline']>, page: Page): string {
  const { text } = line;
  if (text.search(pattern) < 0) return text;
  const taken = [...text.matchAll(CODE_SPAN)].map(({ index, 0: span }) => [index, index + span.length] as const);
  let [result, done, next] = ['', 0, 0];
  for (const match of text.matchAll(pattern)) {
    while ((taken[next]?.[1] ?? Infinity) <= match.index) next++;
    // A form may itself start with a backslash.
    const isTaken = (taken[next]?.[0] ?? Infinity) < match.index + Number(text[match.index] !== '\\');
    const found = isTaken ? undefined : read(match, page, line);
    if (found === undefined) continue;
    result += text.slice(done, match.index) + (typeof found === 'string' ? found : page.marks.inline(match[0], found));
    done = match.index + match[0].length;
  }
  return result + text.slice(done);
}

/** A block of HTML would take in a container's mark, unless an empty line ends it first. */
function endsHtml({ text }: Line, before: Line | undefined, { format }: Page): boolean {
  return (
    Marks.isContainerLine(text) &&
    (/>\s*$|^\s*</.test(before?.text ?? '') || (format === 'mdx' && /^(im|ex)port /.test(before?.text ?? '')))
  );
}
