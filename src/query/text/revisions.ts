import type { Day } from '../../model/day.ts';
import type { Chain, Revision, Row } from '../../model/format.ts';
import { describePeriod } from '../../model/period.ts';
import { lineageOf, type Standing, standingIn } from '../standing.ts';
import { idText, lines, type TextOptions } from './options.ts';
import { periodText } from './row.ts';

/** What must be said before a text that is, or one day will be, not the one to follow. */
export function standingNotice(row: Row, chain: Chain | undefined, options: TextOptions): string | undefined {
  const { date } = options;
  if (!row.period) return undefined;
  if (date === undefined) return undatedNotice(row, chain, options);
  const { state, current, replacedBy } = standingIn(chain, row, date);
  const successors = successorsText(replacedBy, options);
  if (state === 'in-force')
    return successors && `PARTLY REPLACED on ${date}: ${successors}. It stays in force in its other cases.`;
  const cause = {
    future: `NOT YET IN FORCE: this text takes effect on ${row.period.from}.`,
    replaced: `REPLACED: this text was replaced ${successors}.`,
    expired: `EXPIRED: this text was in force through ${row.period.until}.`,
    outdated: 'OUTDATED: this text is no longer in force.',
  }[state];
  return `${cause} ${currentText(current, date, options)}`;
}

export function currentText(current: Standing['current'], date: Day, options: TextOptions): string {
  if (current.length === 0) return `No revision was in force on ${date}.`;
  return `In force on ${date}: ${current.map((id) => idText(id, options)).join(', ')}.`;
}

function undatedNotice({ id, period = {} }: Row, chain: Chain | undefined, options: TextOptions): string | undefined {
  const own = chain?.revisions.find((revision) => revision.id === id);
  const successors = own && chain && successorsText(successorsOf(own, chain), options);
  const replaced = successors ? ` It is replaced ${successors}.` : '';
  if (period.ended) return `${successors ? 'REPLACED' : 'OUTDATED'}: this text is no longer in force.${replaced}`;
  if (!period.from && !period.until && !successors) return undefined;
  return `CHECK THE DATE: this text is ${describePeriod(period)}.${replaced}`;
}

function successorsOf({ successors }: Revision, { revisions }: Chain): Standing['replacedBy'] {
  return successors.map(({ index, only }) => ({
    id: revisions[index]?.id ?? null,
    from: revisions[index]?.effective,
    only,
  }));
}

function successorsText(successors: Standing['replacedBy'], options: TextOptions): string {
  return successors
    .map(({ id, from, only }) => `${only ? `for ${only} ` : ''}by ${idText(id, options)}${from ? ` from ${from}` : ''}`)
    .join(', and ');
}

/** A rule's revisions, oldest first, each with its period and what replaces it. */
export function revisionsText(row: Row, chain: Chain, options: TextOptions): string {
  const items = lineageOf(chain, row.id).map((revision) => {
    const successors = successorsText(successorsOf(revision, chain), options);
    const name = idText(revision.id, options) + (revision.id === row.id ? ' (this text)' : '');
    return `  ${name}: ${periodText(revision.period, options)}${successors && `; replaced ${successors}`}`;
  });
  return lines('Revisions, oldest first:', ...items);
}
