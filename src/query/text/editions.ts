import { findDefault, listAlong, listSets, nameEdition } from '../../model/editions.ts';
import type { Counterpart, Edition, Page, Row } from '../../model/format.ts';
import type { PublishedMap } from '../map.ts';
import { idText, lines, type TextOptions } from './options.ts';

const MOST_ANCHORS = 8;

export function listSet({ manifest }: PublishedMap, { set }: Edition): Edition[] {
  return (manifest.editions ?? []).filter((edition) => edition.set === set);
}

/** The line by which an area's table names the editions that its rows are not of. */
export function editionsText({ manifest }: PublishedMap, area: string, options: TextOptions): string {
  const sets = listSets(manifest.editions ?? []).filter(([first]) => first?.area === area);
  const said = sets.flatMap((set) =>
    (['version', 'lang'] as const).flatMap((axis) => {
      const base = findDefault(set);
      const others = listAlong(set, axis).filter((edition) => edition[axis] !== base[axis]);
      const names = others.map(
        (edition) => `${edition[axis]}${edition.unreleased && axis === 'version' ? ' (unreleased)' : ''}`,
      );
      const how =
        options.twin === undefined
          ? `Give one to map_start in facts, as "${axis}"`
          : 'Each page names its counterparts';
      const noun = axis === 'lang' ? 'language' : axis;
      return others.length > 0
        ? `These rows are in ${noun} ${base[axis]}. Other ${noun}s: ${names.join(', ')}. ${how}.`
        : [];
    }),
  );
  return lines(...new Set(said));
}

/** That a page is not of the edition that the walk asked for, or is a translation that has fallen behind. */
export function editionNotices(map: PublishedMap, row: Row, page: Page | undefined, options: TextOptions): string {
  const own = map.manifest.editions?.[row.edition ?? -1];
  const asked = options.editions?.find(({ set }) => set === own?.set);
  const counterpart = page?.others?.find(({ edition }) => edition === asked?.number);
  const isOther = own && asked && own !== asked;
  const there = counterpart
    ? `That edition's page is ${idText(counterpart.id, options)}.`
    : page && 'That edition does not have this page.';
  return lines(
    isOther &&
      `OTHER EDITION: this is ${nameEdition(own)}, and the walk is for ${nameEdition(asked)}. ${there ?? ''}`.trim(),
    page?.behind &&
      `TRANSLATION BEHIND: its source, ${idText(page.behind.source, options)}, was changed later, on ${page.behind.changed}.`,
  );
}

/** Which edition a page is, and how its other versions differ: in all of it, or in the sections with these anchors. */
export function editionText(
  map: PublishedMap,
  row: Row,
  page: Page | undefined,
  options: TextOptions,
  anchors?: string[],
): string {
  const own = map.manifest.editions?.[row.edition ?? -1];
  if (!own || !page) return '';
  const set = listSet(map, own);
  const base = findDefault(set);
  const standing = own.unreleased
    ? ', not released'
    : own.version === base.version
      ? ''
      : `; the default is ${base.version}`;
  const versions = set.filter((edition) => edition !== own && edition.lang === own.lang);
  const compared = Map.groupBy(versions, ({ number }) =>
    compare(
      page.others?.find(({ edition }) => edition === number),
      anchors,
    ),
  );
  const differences = [...compared].map(([said, some]) =>
    said.replace('VERSIONS', some.map(({ version }) => version).join(', ')),
  );
  const translations = (page.others ?? []).filter(({ edition }) =>
    set.some((one) => one.number === edition && one.lang !== own.lang && one.version === own.version),
  );
  const name = ({ id, edition }: Counterpart): string =>
    `${nameEdition(map.manifest.editions?.[edition] ?? {})} ${idText(id, options)}`;
  const mayCompare = options.twin === undefined && !anchors && page.others?.some(({ differs }) => differs);
  return lines(
    [
      `Edition: ${nameEdition(own)}${standing}.`,
      ...differences,
      mayCompare && 'map_read with compare: VERSION gives the difference.',
    ]
      .filter(Boolean)
      .join(' '),
    options.twin !== undefined && page.others && `Other editions: ${page.others.map(name).join('; ')}`,
    options.twin === undefined &&
      !anchors &&
      translations.length > 0 &&
      `Also in: ${translations.map(({ edition }) => map.manifest.editions?.[edition]?.lang).join(', ')}.`,
  );
}

function compare(other: Counterpart | undefined, anchors: string[] | undefined): string {
  if (!other || (anchors?.length && anchors.every((anchor) => other.differs?.lacks.includes(anchor))))
    return 'Not in VERSIONS.';
  const { changed = [], lacks = [], adds = [] } = other.differs ?? {};
  if (anchors)
    return anchors.some((anchor) => changed.includes(anchor) || lacks.includes(anchor))
      ? `${anchors.length > 1 ? 'Some of these sections differ' : 'This section differs'} in VERSIONS.`
      : 'This section is the same in VERSIONS.';
  const list = (some: string[]): string => {
    const shown = some.slice(0, MOST_ANCHORS).map((anchor) => (anchor ? `#${anchor}` : 'the opening'));
    return shown.join(', ') + (some.length > shown.length ? ` and ${some.length - shown.length} more` : '');
  };
  const parts = Object.entries({ 'other text in': changed, no: lacks, also: adds }).flatMap(([words, some]) =>
    some.length > 0 ? `${words} ${list(some)}` : [],
  );
  return parts.length > 0 ? `In VERSIONS: ${parts.join('; ')}.` : 'The same in VERSIONS.';
}

/** "Not in 29.7; added in 30.0", of a page or of one of its sections. Nothing where `asked` has it. */
export function describeAbsence(
  map: PublishedMap,
  row: Row,
  page: Page,
  anchor: string | undefined,
  asked: Edition,
): string | undefined {
  const has = ({ number }: Edition): boolean => {
    const other = page.others?.find(({ edition }) => edition === number);
    return number === row.edition || (other !== undefined && !other.differs?.lacks.includes(anchor ?? ''));
  };
  if (has(asked)) return undefined;
  const holders = listAlong(listSet(map, asked), 'version', asked).filter(has);
  const later = holders.findLast(({ number }) => number < asked.number);
  return `Not in ${asked.version}; ${later ? `added in ${later.version}` : `last in ${holders[0]?.version}`}.`;
}
