import type { Day } from '../../model/day.ts';
import type { Chain, Period, Row } from '../../model/format.ts';
import { describePeriod } from '../../model/period.ts';
import { findRevision, listNearby } from '../lineage.ts';
import type { PublishedMap } from '../map.ts';
import { findPossiblyInForce, listSuccessors, type Standing, standingOn } from '../standing.ts';
import { idText, lines, type TextOptions } from './options.ts';
import { periodText } from './row.ts';

/** What must be said before a text that is, or one day will be, not the one to follow. */
export async function standingNotice(map: PublishedMap, row: Row, options: TextOptions): Promise<string | undefined> {
  const { date } = options;
  if (!row.period) return undefined;
  if (date === undefined) return undatedNotice(map, row, options);
  const [standing, chain] = await Promise.all([standingOn(map, row, date), map.chain(row)]);
  const { state, replacedBy, area } = standing;
  if (state === 'in-force') {
    const [successors, doubt] = [successorsText(replacedBy, options), doubtText(chain, row.id, options)];
    return lines(
      successors && `PARTLY REPLACED on ${date}: ${successors}. It stays in force in its other cases.`,
      doubt && `CHECK THE DATE: ${doubt}`,
    );
  }
  const cause =
    area && replacedBy.length === 0
      ? causeText(`this text is in the area ${idText(area.id, options)}, which`, area, area.period, options)
      : causeText('this text', standing, row.period, options);
  return `${cause} ${await currentText(map, row, date, options)}`;
}

function causeText(subject: string, standing: Standing, period: Period | undefined, options: TextOptions): string {
  if (standing.state === 'future') return `NOT YET IN FORCE: ${subject} takes effect on ${period?.from}.`;
  if (standing.state === 'replaced')
    return `REPLACED: ${subject} was replaced ${successorsText(standing.replacedBy, options)}.`;
  if (standing.state === 'expired') return `EXPIRED: ${subject} was in force through ${period?.until}.`;
  return `OUTDATED: ${subject} is no longer in force.`;
}

/** What is in force in place of a page that is not: another revision of it, or else of its area. */
export async function currentText(map: PublishedMap, row: Row, date: Day, options: TextOptions): Promise<string> {
  const standing = await standingOn(map, row, date);
  const { current, id } = standing.current.length === 0 && standing.area ? standing.area : { ...standing, ...row };
  if (current.length === 0) return `No revision was in force on ${date}.`;
  const names = current.map((other) => idText(other, options)).join(', ');
  const chain = await map.chain((await map.row(id)) ?? row);
  return current.some((other) => other !== null && findPossiblyInForce(chain, other, date).length > 0)
    ? `Either ${names} or an earlier revision was in force on ${date}: the date of the change is not on record.`
    : `In force on ${date}: ${names}.`;
}

/** Said of a revision with no date, when the day asked about is past. */
export function doubtText(chain: Chain | undefined, id: string, options: TextOptions): string | undefined {
  const { date } = options;
  const earlier = date === undefined ? [] : findPossiblyInForce(chain, id, date);
  if (earlier.length === 0) return undefined;
  const names = earlier.map((other) => idText(other, options)).join(' and ');
  return `This text replaced ${names}, but the date of the change is not on record. It may not have been in force on ${date}.`;
}

async function undatedNotice(map: PublishedMap, row: Row, options: TextOptions): Promise<string | undefined> {
  const { period = {} } = row;
  const replacers = async (page: Row | undefined): Promise<string> => {
    const chain = page && (await map.chain(page));
    const own = page && findRevision(chain, page.id);
    return chain && own ? successorsText(listSuccessors(chain, own), options) : '';
  };
  const { startsWith, endsWith } = period;
  const successors = await replacers(row);
  const ofArea = endsWith && (await replacers(await map.row(endsWith)));
  const causes = [
    successors && ` It is replaced ${successors}.`,
    startsWith && ` It starts with its area ${idText(startsWith, options)}.`,
    endsWith && ` It ends with its area ${idText(endsWith, options)}${ofArea && `, which is replaced ${ofArea}`}.`,
  ].join('');
  if (period.ended)
    return `${successors || ofArea ? 'REPLACED' : 'OUTDATED'}: this text is no longer in force.${causes}`;
  if (!period.from && !period.until && !successors) return undefined;
  return `CHECK THE DATE: this text is ${describePeriod(period)}.${causes}`;
}

function successorsText(successors: Standing['replacedBy'], options: TextOptions): string {
  const texts = successors.map(({ id, from, only }) => {
    const when = from ? `from ${from}` : '(the date of the change is not on record)';
    return `${only ? `for ${only} ` : ''}by ${idText(id, options)} ${when}`;
  });
  return texts.join(', and ');
}

/** A rule's revisions, oldest first, each with its period and what replaces it. */
export function revisionsText(row: Row, chain: Chain, options: TextOptions): string {
  const { revisions, earlier, later } = listNearby(chain, row.id);
  const items = revisions.map((revision) => {
    const successors = successorsText(listSuccessors(chain, revision), options);
    const name = idText(revision.id, options) + (revision.id === row.id ? ' (this text)' : '');
    return `  ${name}: ${periodText(revision.period, options)}${successors && `; replaced ${successors}`}`;
  });
  return lines(
    'Revisions, oldest first:',
    earlier && '  (The next one lists earlier revisions.)',
    ...items,
    later && '  (The last one lists later revisions.)',
  );
}
