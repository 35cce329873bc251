import { describeRange } from '../../src/model/cells.ts';
import type { Random } from '../random.ts';
import { FAMILIES, type StressAxis, type StressFamily, type StressValue } from './families.ts';
import { capital, type Draft, type Files, fill, page } from './writing.ts';

export interface Cell {
  id: string;
  family: StressFamily;
  facts: { axis: StressAxis; value: StressValue; code: string }[];
}

function chooseFacts(axis: StressAxis): Cell['facts'] {
  return axis.values.map((value, index) => ({ axis, value, code: `${axis.letter}${index + 1}` }));
}

export const CELLS: Cell[] = FAMILIES.flatMap((family) =>
  family.axes
    .reduce<Cell['facts'][]>(
      (rows, axis) => rows.flatMap((row) => chooseFacts(axis).map((fact) => [...row, fact])),
      [[]],
    )
    .map((facts) => {
      const name = facts.map(({ code }) => code.toLowerCase()).join('-');
      return { id: `${family.area}/${family.name}/${name}`, family, facts };
    }),
);

/** Five families of 64 rows. A row speaks only in codes; a legend for each axis says what they mean. */
export function writeTables(files: Files, random: Random): void {
  for (const family of FAMILIES) {
    const folder = `${family.area}/${family.name}`;
    const conditions = Object.fromEntries(family.axes.map((axis) => [axis.name, declared(axis)]));
    const codes = family.axes.map(({ name }) => name).join(', ');
    const body = `There is one schedule for each combination of three codes: ${codes}. The legends give the codes.`;
    files.set(`${folder}/index.md`, page({ title: family.title, use_when: family.line, conditions }, body));
    for (const axis of family.axes) files.set(`${folder}/legend-${axis.name}.md`, legend(family, axis));
  }
  for (const cell of CELLS) files.set(`${cell.id}.md`, row(cell, random));
}

function declared(axis: StressAxis): object {
  const values = Object.fromEntries(chooseFacts(axis).map(({ code, value }) => [code, value.words ?? value.range]));
  return { ask: axis.ask, unit: axis.unit, values };
}

function legend({ subject }: StressFamily, axis: StressAxis): string {
  const meaning = ({ words, range }: StressValue): string =>
    range ? `${describeRange(range)} ${axis.unit?.[1]}` : (words ?? []).join(', ');
  return page(
    {
      title: `${subject} legend: ${axis.name}`,
      use_when: `what each ${axis.name} code of a ${subject.toLowerCase()} means`,
    },
    `${axis.ask} The answer gives the ${axis.name} code.`,
    chooseFacts(axis)
      .map(({ code, value }) => `- ${code}: ${meaning(value)}`)
      .join('\n'),
  );
}

function row({ family, facts }: Cell, random: Random): string {
  const named = facts.map(({ axis, code }) => `${axis.name} ${code}`).join(', ');
  return page(
    {
      title: `${family.subject} ${facts.map(({ code }) => code).join(' ')}`,
      use_when: `the ${family.subject.toLowerCase()} for ${named}`,
      applies_to: Object.fromEntries(facts.map(({ axis, code }) => [axis.name, code])),
    },
    `This schedule applies to ${named}, and to no other combination.`,
    // The decimals keep a figure from ever being a number that a question gives.
    family.figures.map((figure) => `- ${figure}: ${random.between(40, 900)}.${random.between(1, 9)}5`).join('\n'),
    'Quote the three codes on the form. Exceptions need written agreement beforehand.',
  );
}

export function askByCode({ id, family, facts }: Cell, random: Random): Draft {
  const subject = family.subject.toLowerCase();
  const codes = facts.map(({ code }) => code);
  const named = facts.map(({ axis, code }) => `${axis.name} ${code}`);
  const question = random.pick([
    `What is the ${subject} for ${named.join(', ')}?`,
    `${capital(subject)} ${codes.join(' ')}`,
    `Which figures apply to ${random.shuffled(codes).join(' / ')}?`,
    `I need the ${subject} schedule for ${random.shuffled(named).join(' and ')}.`,
  ]);
  return { question, gold: [id] };
}

/** In a person's words, of which `undeclared` (0 to 3) facts are put in a way that the map does not list. */
export function askInWords({ id, family, facts }: Cell, random: Random, undeclared: number): Draft {
  const paraphrased = random.shuffled(facts).slice(0, undeclared);
  const said = facts.map((fact) => {
    const { axis, value } = fact;
    if (paraphrased.includes(fact)) return random.pick(value.undeclared);
    return value.range
      ? amount(axis, random.between(value.range.min ?? 1, value.range.max ?? 1), random)
      : random.pick(value.words ?? []);
  });
  return { question: fill(random.pick(family.questions), ...said), gold: [id] };
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

function amount({ unit }: StressAxis, count: number, random: Random): string {
  const number = random.pick([String(count), NUMBER_WORDS[count] ?? count.toLocaleString('en-GB')]);
  return `${number} ${unit?.[count === 1 ? 0 : 1]}`;
}
