import { type Positions, positionKey } from './positions.ts';

/** A key, then text that starts with a letter or digit, or stands in double quotes with nothing escaped. */
const PAIR = /^([a-z][\w-]{0,60}): +(?:([\p{L}\p{N}][^#]*)|"([^"\\]*)")$/iu;
/** What YAML, or the mending of pasted text, may read as more than text. */
const UNUSUAL = /[^\S ]|\p{C}/u;

/**
 * Reads YAML that is only lines of `key: text`, as most front matter is, without the cost of a whole parser.
 * Undefined for anything else.
 */
export function readFlatYaml(text: string, firstLine: number): { value: object; positions: Positions } | undefined {
  const value: Record<string, string> = {};
  const positions: Positions = {};
  for (const [index, line] of text.split('\n').entries()) {
    if (line === '') continue;
    const [, key, plain, quoted] = (line.length < 2000 && PAIR.exec(line)) || [];
    if (key === undefined || key in value || UNUSUAL.test(line)) return undefined;
    if (plain !== undefined && /: |[: ]$|^null$/i.test(plain)) return undefined;
    value[key] = plain ?? quoted ?? '';
    positions[positionKey([key])] = { line: firstLine + index, column: 1 };
  }
  return Object.keys(value).length > 0 ? { value, positions } : undefined;
}
