import { memoize } from '../../../model/memoize.ts';
import { KEYS } from '../../../model/search-layout.ts';
import { phraseKey } from '../../../text/keys.ts';
import type { SearchIndex } from '../index/search-index.ts';
import { phrases, without } from '../phrasebook.ts';

/** A name at the head of a question, and what follows it. */
export interface Naming {
  /** As `phraseKey` gives it. */
  name: string;
  rest: string;
}

const namingPatterns = memoize((code: string): RegExp[] => {
  const pages = phrases(code, 'pages').join('|');
  const made = phrases(code, 'named').map((phrase) => {
    const [before, after] = phrase.split('*');
    // With no word to close the name, a comma or "docs" must: "in travel insurance claims" names nothing.
    return new RegExp(
      String.raw`^\s*(?:please )?${before}(.{1,80}?)${after ? `${after}\\b` : String.raw`(?:[ -](?:${pages})\b,?|[,:])`}`,
      'iu',
    );
  });
  return [/^\s*([^:：\n]{1,80})[:：](?!:|\/\/)/u, ...made];
}, new Map());

/** Each way to read the start of the question as a name: "payroll: …", "search payroll for …". */
export function namingsIn(question: string, code: string): Naming[] {
  return namingPatterns(code).flatMap((pattern) => {
    const [whole, name] = pattern.exec(question) ?? [];
    if (!whole || !name) return [];
    const names = new Set([name, without(name, ['the', ...phrases(code, 'pages')])].map(phraseKey).filter(Boolean));
    return [...names].map((each) => ({ name: each, rest: question.slice(whole.length).trim() }));
  });
}

/** The area that the question names, if it exists. A name of the map itself gives no area. */
export async function namedArea(
  index: SearchIndex,
  question: string,
  within: number | undefined,
  mapNames: string[],
): Promise<(Naming & { area?: number }) | undefined> {
  const { tree } = index;
  const depthOf = (entry: number): number => tree.depthOf(entry);
  for (const naming of namingsIn(question, index.language.code)) {
    const all = await index.entriesUnder(KEYS.area(naming.name));
    const areas = all.filter((entry) => tree.isWithin(entry, within));
    const [area, next] = areas.sort((a, b) => depthOf(a) - depthOf(b));
    // Two areas of one name at one depth: the name settles nothing, and stays a word of the question.
    if (area !== undefined && (next === undefined || depthOf(next) > depthOf(area))) return { ...naming, area };
    if (mapNames.some((name) => phraseKey(name) === naming.name)) {
      return (await namedArea(index, naming.rest, within, [])) ?? naming;
    }
  }
  return undefined;
}
