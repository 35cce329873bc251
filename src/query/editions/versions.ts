import type { Edition } from '../../model/format.ts';
import { compareNumbers, readVersion } from '../../model/versions.ts';
import type { Language } from '../../text/language.ts';
import { fold } from '../../text/words.ts';

/** The version whose docs serve someone on `wanted`, of one edition for each version, newest first. */
export function matchVersion(
  versions: Edition[],
  wanted: string,
): { edition: Edition; how: 'own' | 'earlier' | 'oldest' } | undefined {
  const named = versions.find(({ version }) => version?.toLowerCase() === wanted.toLowerCase());
  if (named) return { edition: named, how: 'own' };
  const asked = readVersion(wanted.replace(/^[\^~=>\s]+|\+.*/g, ''));
  if (!asked) return undefined;
  const [unreleased, released] = [versions.find((one) => one.unreleased), versions.find((one) => !one.unreleased)];
  if (asked.numbers.length === 0) {
    const edition = asked.unreleased ? unreleased : released;
    return edition && { edition, how: 'own' };
  }
  const numbered = versions.flatMap((edition) => {
    const numbers = readVersion(edition.version ?? '')?.numbers ?? [];
    return numbers.length > 0 ? { edition, numbers } : [];
  });
  // `29` is any 29.x, and `29.7.0` is of 29.7.
  const own = numbered.filter(({ numbers }) => numbers.every((number, at) => number === (asked.numbers[at] ?? number)));
  const exact = own.find(({ edition }) => !edition.unreleased || asked.unreleased) ?? own[0];
  if (exact) return { edition: exact.edition, how: 'own' };
  const earlier = numbered.find(({ numbers }) => compareNumbers(numbers, asked.numbers) < 0);
  // The pages that lie in place are newer than every numbered copy, and have no number.
  if (earlier === numbered[0] && released && !numbered.some(({ edition }) => edition === released))
    return { edition: released, how: 'own' };
  const oldest = numbered.at(-1);
  return earlier ? { edition: earlier.edition, how: 'earlier' } : oldest && { edition: oldest.edition, how: 'oldest' };
}

const NUMBER = String.raw`\d{4}-\d\d-\d\d|\d{1,8}(?:\.(?:\d{1,8}|x)){0,3}(?:-(?:alpha|beta|rc|next|canary)[.\d]*)?`;
const MENTION = new RegExp(
  String.raw`(?:(?<before>[\p{L}][\p{L}\d.'-]{0,40})[ ,(]{1,3})??(?<![\w.-])(?<words>(?<cue>v\.?|(?:version|versi[oó]n|versão|release|revision) v?|(?<package>[\w/-]{1,60})@)?(?<number>${NUMBER})|(?:(?<tag>[\w/-]{1,60})@)(?<word>next|latest|canary|beta|nightly)|(?<stage>next|unreleased|draft|nightly|canary|latest|beta) (?:version|release|spec(?:ification)?|docs))(?![\w-]|\.\d)`,
  'giu',
);
const COUNTS = /^ ?(?:%|[kmg]i?b|ms|s(?:ec(?:ond)?s?)?|min(?:ute)?s?|hours?|days?|px|times|[a-z]{3,}s)\b/i;

export interface VersionMention {
  version: string;
  /** As the question has it. */
  words: string;
  /** The question without it, where it says which docs to read and nothing of the subject. */
  rest: string;
}

/** The version that a question is about. `product` holds the words by which the map's subject goes. */
export function findVersionMention(
  question: string,
  versions: Edition[],
  product: string[],
  language: Language,
): VersionMention | undefined {
  const majors = new Set(versions.map(({ version }) => readVersion(version ?? '')?.numbers[0]));
  const mentions = [...question.matchAll(MENTION)].flatMap(({ 0: whole, index, groups = {} }) => {
    const { words = '', cue, number = '', word, stage, tag, package: name = tag } = groups;
    const [before, after] = [fold(groups.before ?? ''), question.slice(index + whole.length)];
    const version = number || word || stage || '';
    const match = matchVersion(versions, version);
    const isOurs = product.includes(name === undefined ? before : fold(name.split('/').at(-1) ?? ''));
    const isKnown = majors.has(readVersion(version)?.numbers[0]) && (!/^\d{4}-/.test(number) || match?.how === 'own');
    const runsIt = /^(on|using|use|running|run|installed)$/.test(before);
    // "Node v18" is another product's version, and "30 seconds" none at all.
    const isMeant =
      name !== undefined
        ? isOurs
        : isOurs ||
          stage ||
          (cue
            ? isKnown || before === '' || language.isStop(before) || runsIt
            : isKnown && !COUNTS.test(after) && (runsIt || /[.-]/.test(number)));
    if (!match || !isMeant) return [];
    const isSubject = /^(to|from)$/.test(before);
    const start =
      index + (isOurs || isSubject || !(runsIt || language.isStop(before)) ? whole.length - words.length : 0);
    return {
      version,
      words,
      isSubject,
      rest: isSubject ? question : `${question.slice(0, start)} ${after}`,
      place: versions.indexOf(match.edition),
    };
  });
  // "From v29 to v30" is described by the later one.
  return mentions.findLast(({ isSubject }) => !isSubject) ?? mentions.sort((a, b) => a.place - b.place)[0];
}
