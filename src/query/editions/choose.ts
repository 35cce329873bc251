import { findDefault, listAlong, listSets, nameEdition } from '../../model/editions.ts';
import type { Edition } from '../../model/format.ts';
import { languageCode } from '../../model/languages.ts';
import { loadLanguage } from '../../text/language.ts';
import { fold, splitWords } from '../../text/words.ts';
import type { Facts } from '../look-up.ts';
import type { PublishedMap } from '../map.ts';
import { openIndex } from '../router/index/search-index.ts';
import { detectLanguage, matchLanguage } from './languages.ts';
import { findVersionMention, matchVersion } from './versions.ts';

/** The edition of one set that an asker is to be given. */
export interface Choice {
  edition: Edition;
  /** The one in the question's own language. A fact may ask for the answer in another. */
  searched: Edition;
  /** For each axis, its value and the reason for it. */
  why: string[];
  /** Whether anything but the default chose. */
  isAsked: boolean;
}

export interface Asking {
  facts?: Facts;
  /** The version of the map's package in the asker's project. */
  installed?: string;
  /** A page whose edition the search must stay in. */
  pinned?: Edition;
}

const SUBJECT_SHARE = 0.6;

const FALLBACKS = {
  own: '',
  earlier: ', and this is the nearest earlier one with docs',
  oldest: ', which is older than any with docs: this is the oldest, and may not hold for it',
};

export function readFact(facts: Facts | undefined, ...names: string[]): string | undefined {
  const [, value] = Object.entries(facts ?? {}).find(([name]) => names.includes(name.toLowerCase())) ?? [];
  return value === undefined ? undefined : String(value);
}

/** Chooses in each set: by the facts, else by the question, else by what is installed, else the default. */
export async function chooseEditions(
  map: PublishedMap,
  question: string,
  asking: Asking,
): Promise<{ choices: Choice[]; rest: string }> {
  const choices: Choice[] = [];
  let rest = question;
  for (const set of listSets(map.manifest.editions ?? [])) {
    const { pinned } = asking;
    if (pinned && set.includes(pinned)) {
      choices.push({
        edition: pinned,
        searched: pinned,
        why: [`${nameEdition(pinned)}, as the area searched is`],
        isAsked: true,
      });
      continue;
    }
    const version = await chooseVersion(map, question, set, asking);
    const language = await chooseLanguage(map, version.rest, set, version.edition, asking.facts);
    if (rest === question) rest = version.rest;
    const isAsked = version.isAsked || language.isAsked;
    choices.push({ ...language, why: [...version.why, ...language.why], isAsked });
  }
  return { choices, rest };
}

async function chooseVersion(
  map: PublishedMap,
  question: string,
  set: Edition[],
  { facts, installed }: Asking,
): Promise<Omit<Choice, 'searched'> & { rest: string }> {
  const [versions, base] = [listAlong(set, 'version'), findDefault(set)];
  if (versions.length === 0) return { edition: base, why: [], isAsked: false, rest: question };
  const { title, package: name = '', lang } = map.manifest;
  const product = [...splitWords(title), name.split('/').at(-1) ?? ''].filter((word) => word && !/^doc/.test(word));
  const names = [...product, ...(await findSubjectNames(map, question, base))];
  const mention = findVersionMention(question, versions, names, await loadLanguage(lang));
  const [given, rest] = [readFact(facts, 'version'), mention?.rest ?? question];
  const sources = [
    [given, `you gave ${given}`],
    [mention?.version, `the question says "${mention?.words}"`],
    [installed, `the project has ${name} ${installed} installed`],
  ];
  const unknown = given !== undefined && !matchVersion(versions, given) ? `there is no version "${given}"; ` : '';
  for (const [wanted, reason] of sources) {
    const { edition, how = 'own' } = (wanted !== undefined && matchVersion(versions, wanted)) || {};
    if (edition)
      return {
        edition,
        why: [`${unknown}version ${edition.version}, as ${reason}${FALLBACKS[how]}`],
        isAsked: true,
        rest,
      };
  }
  return { edition: base, why: [`${unknown}version ${base.version}, the default`], isAsked: false, rest };
}

/** A map's title may not name its product. A name before a number that nearly every page has is that product's. */
async function findSubjectNames(map: PublishedMap, question: string, { number }: Edition): Promise<string[]> {
  const names = (question.match(/\p{Lu}\p{L}+(?= \d)/gu) ?? []).slice(0, 3).map(fold);
  if (names.length === 0) return [];
  const index = await openIndex(map, [number]);
  const shares = await Promise.all(
    names.map(async (name) => ((await index.postings(name))?.groups ?? 0) / index.groups),
  );
  return names.filter((name, at) => (shares[at] as number) >= SUBJECT_SHARE && !index.language.isStop(name));
}

async function chooseLanguage(
  map: PublishedMap,
  question: string,
  set: Edition[],
  version: Edition,
  facts?: Facts,
): Promise<Choice> {
  const languages = set.filter((edition) => edition.version === version.version);
  const given = readFact(facts, 'lang', 'language');
  const wanted = given === undefined ? undefined : matchLanguage(languages, given);
  const unknown =
    given !== undefined && !wanted && listAlong(set, 'lang').length > 0 ? `there is no edition in "${given}"; ` : '';
  const spoken = languages.length > 1 ? await detectLanguage(map, question, version, languages) : version;
  // Words that both languages have, such as a name from code, are sought in the one that was asked for.
  const isShared = wanted && languageCode(wanted.lang ?? '') === languageCode(spoken.lang ?? '');
  const edition = wanted ?? spoken;
  const reason = wanted ? `as you gave ${given}` : edition === version ? 'the default' : 'as the question is in it';
  const why = languages.length > 1 || unknown ? [`${unknown}language ${edition.lang}, ${reason}`] : [];
  return { edition, searched: isShared ? wanted : spoken, why, isAsked: edition !== version || wanted !== undefined };
}
