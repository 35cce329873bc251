import { describeCells, describeValue } from '../../model/cells.ts';
import type { Axis, Family, Span } from '../../model/format.ts';
import { inForce } from '../../model/period.ts';
import { type Facts, type LookUp, lapsedOn, lookUp } from '../look-up.ts';
import type { PublishedMap } from '../map.ts';
import { counted, idText, lines, type TextOptions } from './options.ts';
import { doubtText } from './revisions.ts';
import { periodText, rowText } from './row.ts';

/** Up to this many documents are listed beside a question, where reading them costs less than asking. */
const CANDIDATES_LISTED = 4;

function familyName({ name }: Family): string {
  return name ? `Decision table "${name}"` : 'Decision table';
}

/** A decision table as its axes, in place of its rows. A twin cannot be given facts, so it lists the cases too. */
export async function familyText(map: PublishedMap, family: Family, options: TextOptions): Promise<string> {
  const { axes, members } = family;
  const sample =
    members.findLast(({ spans }) =>
      spans.some(({ period }) => (options.date ? inForce(period, options.date) : !period.until && !period.ended)),
    ) ?? members[0];
  const row = sample && (await map.row(sample.id));
  const how =
    options.twin === undefined
      ? 'Give map_table `facts`, as codes, words or numbers, to get the one that applies'
      : 'These facts decide which applies';
  const example = row && ` One of them is "${row.title}" — ${row.line}`;
  return lines(
    `${familyName(family)}: ${counted(members.length, 'document')}.${example ?? ''}`,
    `${how}:`,
    ...axes.map(axisText),
    ...gapLines(family, options),
    ...(options.twin === undefined
      ? [changesText(family, options)]
      : ['Cases:', ...members.map((member) => memberText(family, member, options))]),
  );
}

function axisText(axis: Axis): string {
  return `  ${axis.name}: ${axis.ask} ${axis.values.map((value) => describeValue(axis, value)).join('; ')}`;
}

function gapLines(family: Family, { date }: TextOptions): string[] {
  const gaps = family.gaps.map(
    ({ cells, note }) => `Not covered: ${describeCells(family.axes, cells)}.${note ? ` ${note}` : ''}`,
  );
  const lapsed = date === undefined ? [] : lapsedOn(family, date).map((cells) => describeCells(family.axes, cells));
  return lapsed.length > 0 ? [...gaps, `No revision was in force on ${date} for: ${lapsed.join('; ')}.`] : gaps;
}

function changesText({ members }: Family, { date }: TextOptions): string | undefined {
  const periods = members.flatMap(({ spans }) => spans.map(({ period }) => period));
  if (date === undefined || periods.every((period) => inForce(period, date))) return undefined;
  const starts = [...new Set(periods.flatMap(({ from }) => from ?? []))].sort();
  return `It has other revisions${starts.length > 0 ? ` (taking effect ${starts.join(', ')})` : ''}. Facts give the one in force on ${date}.`;
}

function memberText({ axes }: Family, { id, spans }: Family['members'][number], options: TextOptions): string {
  const spanText = ({ cells, period }: Span): string =>
    describeCells(axes, cells) + (Object.keys(period).length > 0 ? ` (${periodText(period, options)})` : '');
  return `- ${idText(id, options)} for ${spans.map(spanText).join('; ')}`;
}

/** A decision table narrowed by facts: its document, or why there is none yet. */
export async function lookUpText(
  map: PublishedMap,
  family: Family,
  facts: Facts,
  options: TextOptions,
): Promise<string> {
  const result = lookUp(family, facts, options.date);
  const understood = family.axes.flatMap((axis) => {
    const value = axis.values.find(
      ({ code }) => Object.hasOwn(result.codes, axis.name) && code === result.codes[axis.name],
    );
    return value ? `${axis.name} ${describeValue(axis, value)}` : [];
  });
  const heading = `${familyName(family)}${understood.length > 0 ? `, for ${understood.join(', ')}` : ''}:`;
  return lines(heading, ...(await answerLines(map, family, result, options)));
}

async function answerLines(map: PublishedMap, family: Family, result: LookUp, options: TextOptions): Promise<string[]> {
  const caseText = async (id: string): Promise<string> => {
    const row = await map.row(id);
    const doubt = row && doubtText(await map.chain(row), id, options);
    return lines(row && rowText(row, options), doubt && `  ${doubt}`);
  };
  const rowsOf = (ids: string[]): Promise<string[]> => Promise.all(ids.map(caseText));
  switch (result.kind) {
    case 'found':
      return rowsOf([result.id]);
    case 'unknown':
      return [
        `"${result.given}" is not a value of ${result.axis.name} that this table knows. Choose one, or ask; do not guess:`,
        axisText(result.axis),
      ];
    case 'gap':
      return [
        `Not covered: no document of this table is for that case, and a neighbouring one does not apply.${result.note ? ` ${result.note}` : ''}`,
      ];
    case 'not-in-force': {
      const others = family.members.filter(({ id }) => result.others.includes(id));
      return [
        `No revision was in force on ${options.date} for that case. At other times:`,
        ...others.map((member) => memberText(family, member, options)),
      ];
    }
    case 'ask': {
      const few = result.candidates.length <= CANDIDATES_LISTED || result.axes.length === 0;
      const ask = `${counted(result.candidates.length, 'document')} may apply. Ask for what is missing, and add it to \`facts\`:`;
      return [
        ...(result.axes.length > 0 ? [ask, ...result.axes.map(axisText)] : []),
        ...(few ? await rowsOf(result.candidates) : []),
      ];
    }
  }
}
