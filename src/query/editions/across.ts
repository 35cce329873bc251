import { findDefault, listAlong, nameEdition } from '../../model/editions.ts';
import type { Counterpart, Edition, Page } from '../../model/format.ts';
import { withAnchor } from '../../model/id.ts';
import { splitWords } from '../../text/words.ts';
import type { PublishedMap } from '../map.ts';
import type { Route, Suggestion } from '../router/result.ts';
import { NAMED_BY_ID, SHORTLIST_LENGTH } from '../router/result.ts';
import { describeAbsence, listSet } from '../text/editions.ts';
import type { Choice } from './choose.ts';

/* What the other editions add to a result: the translation asked for, a page that is not translated, or one that this version lacks. */

/** Routes the same question with one edition in the place of its set's. */
export type Reroute = (edition: Edition) => Promise<Route>;

/** Versions that are searched for what the chosen one lacks. */
const MOST_VERSIONS = 2;

export async function lookAcross(map: PublishedMap, found: Route, choice: Choice, reroute: Reroute): Promise<Route> {
  const { edition, searched } = choice;
  const set = listSet(map, edition);
  const source = set.find(({ version, lang }) => version === edition.version && lang === findDefault(set).lang);
  let result = found;
  if (source && searched !== source && found.offset === 0 && found.stage === 'ranked') {
    const other = await reroute(source);
    const [first] = other.results;
    const isUntranslated = first && first.row.edition === source.number && !(await findIn(map, first, searched));
    if (isUntranslated && outweighs(other, found))
      result = { ...other, results: [first, ...found.results].slice(0, SHORTLIST_LENGTH) };
  }
  const results = await Promise.all(result.results.map((suggestion) => translate(map, suggestion, edition)));
  return noteAbsence(map, { ...result, results }, edition, searched, reroute);
}

/** How much of the question the first result has. One that was found by its name has all of it. */
function measureStrength({ signs, stage }: Route): number {
  return signs ? Math.exp(signs.strength) : Number(stage !== 'ranked');
}

function outweighs(other: Route, found: Route): boolean {
  const isSuggested = other.outcome !== 'none' && other.outcome !== 'unclear';
  return isSuggested && measureStrength(other) > measureStrength(found) * 1.2;
}

async function findIn(map: PublishedMap, { row }: Suggestion, { number }: Edition): Promise<Counterpart | undefined> {
  return (await map.page(row))?.others?.find(({ edition }) => edition === number);
}

/** The page in the edition that was asked for, or else this one with a note that says so. */
async function translate(map: PublishedMap, suggestion: Suggestion, wanted: Edition): Promise<Suggestion> {
  const own = map.manifest.editions?.[suggestion.row.edition ?? -1];
  if (
    !own ||
    own === wanted ||
    own.set !== wanted.set ||
    own.version !== wanted.version ||
    suggestion.evidence.includes(NAMED_BY_ID)
  )
    return suggestion;
  const counterpart = await findIn(map, suggestion, wanted);
  const row = counterpart && (await map.row(counterpart.id));
  if (!row)
    return {
      ...suggestion,
      notes: [`Not translated into ${wanted.lang}: this is in ${own.lang}.`, ...suggestion.notes],
    };
  // Headings are translated too, so a section is known by its place, where the two pages have as many.
  const [from = [], to = []] = await Promise.all(
    [suggestion.row, row].map(async (one) => (await map.page(one))?.sections),
  );
  const anchor =
    from.length === to.length
      ? to[from.findIndex((section) => section.anchor === suggestion.anchor)]?.anchor
      : undefined;
  return { ...suggestion, id: row.id, row, anchor };
}

/** The router gives no section of a short page. */
function findNamedSection(page: Page | undefined, question: string): string | undefined {
  const asked = new Set(splitWords(question));
  return page?.sections.find(({ heading }) => heading && splitWords(heading).every((word) => asked.has(word)))?.anchor;
}

/** Where another version fits the question better with a page or section that this one lacks, that is the answer. */
async function noteAbsence(
  map: PublishedMap,
  found: Route,
  edition: Edition,
  searched: Edition,
  reroute: Reroute,
): Promise<Route> {
  const versions = listAlong(listSet(map, edition), 'version', searched).filter((one) => one !== searched);
  const isSettled = edition.default && found.outcome === 'match';
  if (isSettled || found.offset > 0 || found.outcome === 'unclear' || found.stage !== 'ranked') return found;
  const newest = versions.find(({ unreleased }) => !unreleased);
  for (const version of [...new Set([newest, versions.at(-1)])]
    .filter((one) => one !== undefined)
    .slice(0, MOST_VERSIONS)) {
    const other = await reroute(version);
    const [first] = other.results;
    const page =
      first?.row.edition === version.number && outweighs(other, found) ? await map.page(first.row) : undefined;
    const anchor = first?.anchor ?? findNamedSection(page, other.next.question);
    const absence = first && page && describeAbsence(map, first.row, page, anchor, searched);
    if (!first || !absence) continue;
    const note = `${withAnchor(first.id, anchor)} fits the question better, but is of ${nameEdition(version)}. ${absence}`;
    return {
      ...found,
      outcome: found.outcome === 'match' ? 'ambiguous' : found.outcome,
      notes: [...found.notes, note],
    };
  }
  return found;
}
