import { parse } from 'csv-parse/sync';
import { wordKey } from '../../model/cells.ts';
import type { FrontMatter } from '../../model/front-matter.ts';
import { COUNTRY, findCountry } from '../../text/axes.ts';
import { oneLine } from '../../text/one-line.ts';

const AMOUNT = /^[^\p{L}\d]{0,3}\d[\d.,' ]*\s?(%|\p{Sc}|\p{Lu}{3})?$/u;
const MOST_VALUES = 60;

/** A table. Where its first columns are words that together name each row, and an amount follows, they are its axes. */
export function convertCsv(text: string): { conditions?: FrontMatter['conditions']; markdown: string } {
  const [first = ''] = text.split('\n');
  const delimiter = [',', ';', '\t'].reduce((best, mark) =>
    first.split(mark).length > first.split(best).length ? mark : best,
  );
  const [header = [], ...rows]: string[][] = parse(text, {
    delimiter,
    skip_empty_lines: true,
    trim: true,
    relax_column_count_less: true,
  });
  const line = (cells: string[]): string =>
    `| ${header.map((_, at) => oneLine(cells[at] ?? '').replace(/[\\|*_`<[\]]/g, '\\$&')).join(' | ')} |`;
  const markdown = `${[line(header), `${'|---'.repeat(header.length)}|`, ...rows.map(line)].join('\n')}\n`;

  const count = header.findIndex((_, at) => rows.every((row) => !row[at] || AMOUNT.test(row[at])));
  const cases = new Set(rows.map((row) => row.slice(0, count).map(wordKey).join('\n')));
  const axes = header.slice(0, Math.max(count, 0)).map((name, at) => {
    const values = [...new Map(rows.map((row) => [wordKey(row[at] ?? ''), row[at] ?? ''])).values()].filter(
      (value) => !/^(any|all|)$/i.test(value),
    );
    const isBuiltIn = wordKey(name) === COUNTRY && values.every((value) => findCountry(value, 'en'));
    return { name, values, isBuiltIn };
  });
  if (
    count < 1 ||
    cases.size < rows.length ||
    axes.some(({ values, isBuiltIn }) => !isBuiltIn && values.length > MOST_VALUES)
  )
    return { markdown };
  const conditions = axes.map(({ name, values, isBuiltIn }) => [
    name.toLowerCase(),
    isBuiltIn ? { ask: 'Which country?' } : { values: Object.fromEntries(values.map((value) => [value, []])) },
  ]);
  return { conditions: Object.fromEntries(conditions), markdown };
}
