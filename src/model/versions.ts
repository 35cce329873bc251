const UNRELEASED = /^(next|draft|main|master|dev|develop|nightly|canary|unreleased|alpha|beta|preview)$/i;
const NEWEST = /^(latest|stable|current)$/i;
const NUMBERED =
  /^(?:(?:version|release)[-_ ]?)?v?(\d{4}-\d\d(?:-\d\d)?|\d{1,8}(?:[._]\d{1,8}){0,3})(?:\.[x*]){0,2}(?:[-.]?((?:alpha|beta|rc|preview|pre|next|canary|dev)[-.\d]{0,12}))?$/i;

/** A version as far as its name tells: `v10.x` has the numbers `[10]`, and `2025-06-18` has three. */
export interface Version {
  /** Empty for a word such as `next` or `latest`. */
  numbers: number[];
  unreleased: boolean;
}

/** Undefined for a name that is not that of a version. */
export function readVersion(name: string): Version | undefined {
  if (UNRELEASED.test(name) || NEWEST.test(name)) return { numbers: [], unreleased: UNRELEASED.test(name) };
  const [, digits, stage] = NUMBERED.exec(name) ?? [];
  return digits ? { numbers: digits.split(/[-._]/).map(Number), unreleased: stage !== undefined } : undefined;
}

/** Newest first. A word is newer than any number, and a name that tells nothing is older. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [readVersion(a), readVersion(b)];
  if (!left || !right) return Number(!left) - Number(!right);
  const isWord = ({ numbers }: Version): number => Number(numbers.length === 0);
  const stage = Number(left.unreleased) - Number(right.unreleased);
  return isWord(right) - isWord(left) || compareNumbers(right.numbers, left.numbers) || (isWord(left) ? -stage : stage);
}

/** Oldest first. A number that is left out counts as 0. */
export function compareNumbers(a: number[], b: number[]): number {
  const gaps = Array.from({ length: Math.max(a.length, b.length) }, (_, at) => (a[at] ?? 0) - (b[at] ?? 0));
  return gaps.find((gap) => gap !== 0) ?? 0;
}
