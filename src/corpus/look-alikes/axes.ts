import { axisCodes, describeRange, inRange, wordKey } from '../../model/cells.ts';
import type { Axis, Cells, Range } from '../../model/format.ts';
import { LIMITS } from '../../model/limits.ts';
import type { ParsedFile } from '../../model/parsed-file.ts';
import { compileAxis } from '../../text/axes.ts';
import { nearest } from '../../text/nearest.ts';
import type { Complain, Report } from '../entries.ts';

/** A page, or the settings. */
export type Declaring = Pick<ParsedFile, 'path' | 'positions' | 'meta'>;

/** The axes that a file declares, checked. None when the grid is past its limit. `used` are the countries that pages name. */
export function readAxes(file: Declaring, complain: Complain, lang: string, used: string[]): Axis[] {
  const axes = Object.entries(file.meta.conditions ?? {}).map(([name, axis]) => compileAxis(name, axis, lang, used));
  for (const axis of axes) {
    const key = ['conditions', axis.name, 'values'];
    checkAxis(axis, (code, message, hint) => complain('decision-table', file).error([...key, code], message, hint));
    for (const { code, number } of holesIn(axis)) {
      const message = `On the axis \`${axis.name}\`, ${number} falls between two ranges, so no document is for it.`;
      const hint = '`over` and `under` leave their number out. Use `min` or `max` to include it.';
      complain('table-gap', file).warning([...key, code], message, hint);
    }
  }
  const size = axes.reduce((product, { values }) => product * values.length, 1);
  if (size <= LIMITS.cells) return axes;
  const message = `The table has ${size.toLocaleString('en')} cells, past the limit of ${LIMITS.cells.toLocaleString('en')}.`;
  complain('limit', file).error(
    ['conditions'],
    message,
    'Join values that no document tells apart, or split the area.',
  );
  return [];
}

function checkAxis({ name, values }: Axis, refuse: (code: string, message: string, hint: string) => void): void {
  if (values.length === 0)
    refuse('', `The axis \`${name}\` has no values.`, 'List its codes, each with its words or its range.');
  const meanings = new Map<string, string>();
  for (const { code, words } of values) {
    for (const word of [code, ...words]) {
      const other = meanings.get(wordKey(word)) ?? code;
      const message = `On the axis \`${name}\`, "${word}" means both \`${other}\` and \`${code}\`.`;
      if (other !== code) refuse(code, message, 'Keep the word under one of them.');
      meanings.set(wordKey(word), other);
    }
  }
  const ranged = values.flatMap(({ code, range }) => (range ? { code, range } : []));
  ranged.forEach(({ code, range }, index) => {
    if (!overlap(range, range))
      refuse(code, `The range of \`${code}\` (${describeRange(range)}) holds no number.`, 'Correct its bounds.');
    const other = ranged.slice(0, index).find((earlier) => overlap(earlier.range, range));
    if (!other) return;
    const message = `On the axis \`${name}\`, the ranges of \`${other.code}\` (${describeRange(other.range)}) and \`${code}\` (${describeRange(range)}) overlap.`;
    refuse(code, message, '`min` and `max` include their number. Use `over` or `under` to leave it out.');
  });
}

/** Where a whole number lies between one range and the next. Fractions do not count: `max: 3` then `min: 4` is usual. */
function holesIn({ values }: Axis): { code: string; number: number }[] {
  const ranges = values.flatMap(({ range }) => range ?? []);
  return values.flatMap(({ code, range }) => {
    const end = range?.under ?? range?.max;
    if (end === undefined) return [];
    const number = range?.under === undefined ? Math.floor(end) + 1 : Math.ceil(end);
    const goesOn = ranges.some(({ min, over }) => (min ?? over ?? -Infinity) >= number);
    return goesOn && !ranges.some((other) => inRange(other, number)) ? { code, number } : [];
  });
}

/** Whether some number is in both ranges. */
function overlap(a: Range, b: Range): boolean {
  const min = Math.max(a.min ?? -Infinity, b.min ?? -Infinity);
  const over = Math.max(a.over ?? -Infinity, b.over ?? -Infinity);
  const max = Math.min(a.max ?? Infinity, b.max ?? Infinity);
  const under = Math.min(a.under ?? Infinity, b.under ?? Infinity);
  return min <= max && min < under && over < max && over < under;
}

export function findAxis(axes: Axis[], name: string): Axis | undefined {
  return axes.find((axis) => wordKey(axis.name) === wordKey(name));
}

/** Reads an `applies_to` as cells, in which an axis left out has all its codes. Undefined when it names the unknown. */
export function readCells(axes: Axis[], appliesTo: Record<string, string[]>, refuse: Report): Cells | undefined {
  const cells = new Map(axes.map((axis) => [axis.name, axisCodes(axis)]));
  let sound = true;
  const fault = (name: string, message: string, given: string, known: string[]): void => {
    const [meant] = nearest(given, known);
    refuse([name], message, meant ? `Did you mean \`${meant}\`?` : `Use one of: ${known.slice(0, 30).join(', ')}.`);
    sound = false;
  };
  for (const [name, given] of Object.entries(appliesTo)) {
    const axis = findAxis(axes, name);
    if (!axis) {
      fault(name, `The table has no axis \`${name}\`.`, name, [...cells.keys()]);
      continue;
    }
    const codes = (given.length > 0 ? given : ['']).map((word) => {
      const value = axis.values.find(({ code, words }) =>
        [code, ...words].some((known) => wordKey(known) === wordKey(word)),
      );
      if (!value) fault(name, `The axis \`${axis.name}\` has no value \`${word}\`.`, word, axisCodes(axis));
      return value?.code;
    });
    cells.set(
      axis.name,
      axisCodes(axis).filter((code) => codes.includes(code)),
    );
  }
  return sound ? Object.fromEntries(cells) : undefined;
}
