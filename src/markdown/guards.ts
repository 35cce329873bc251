import { LIMITS } from '../model/limits.ts';

/* Shapes of text that the parsers cannot take in proportion, found in one pass before they start. */

export class NestingError extends Error {
  readonly line: number;

  constructor(line: number, what = 'Quotes, lists, emphasis or tags are nested', limit: number = LIMITS.nesting) {
    super(`${what} past the limit of ${limit.toLocaleString('en')} levels.`);
    this.line = line;
  }
}

const DEEP_LINE = 2000;
const DEEP_MARKERS = new RegExp(String.raw`^ *(?:>[ \t]*|(?:[-*+]|\d+[.)])[ \t]+){${LIMITS.nesting * 2}}`);
const MOST_UNCLOSED = 10_000;
/** The HTML and MDX parsers search their open elements at each tag. */
export const MOST_OPEN = 2500;

/** The parser takes quadratic time over one line of nested quotes or lists, so that is refused before it starts. */
export function refuseDeepLines(body: string): void {
  if (body.length < DEEP_LINE) return;
  body.split('\n').forEach((line, index) => {
    if (line.length >= DEEP_LINE && DEEP_MARKERS.test(line)) {
      throw new NestingError(index + 1);
    }
  });
}

/** Each `_` that closes nothing is tried against every `*` still open, and the other way round. */
export function refuseCrossedEmphasis(body: string): void {
  if (body.length < MOST_UNCLOSED * 4) return;
  const count = (pattern: RegExp): number => body.match(pattern)?.length ?? 0;
  const stars = count(/\s\*+[^\s*]/g) - count(/[^\s*]\*+(?!\w)/g);
  const underscores = count(/\s_+[^\s_]/g) - count(/[^\s_]_+(?!\w)/g);
  if (Math.max(stars, underscores) > MOST_UNCLOSED && Math.min(stars, underscores) < -MOST_UNCLOSED) {
    throw new NestingError(1, 'Unclosed `*` and `_` cross', MOST_UNCLOSED);
  }
}
