import { isDeepStrictEqual } from 'node:util';
import type { ParsedFile } from '../model/parsed-file.ts';
import { parseFile } from './file.ts';

/** Enough for a file before and after a change, each also as an audience sees it. */
const TEXTS_KEPT = 4;

/** A `parse` that remembers the last few texts of each file. It starts with the results that are `known`. */
export function memoiseParse(
  parse: typeof parseFile = parseFile,
  known: { text: string; file: ParsedFile }[] = [],
): typeof parseFile {
  const kept = Map.groupBy(known, ({ file }) => file.path);
  return (path, text, options) => {
    const earlier = kept.get(path) ?? [];
    const entry = earlier.find((one) => one.text === text && isDeepStrictEqual(one.file.syntax, options?.syntax)) ?? {
      text,
      file: parse(path, text, options),
    };
    kept.set(path, [entry, ...earlier.filter((one) => one !== entry)].slice(0, TEXTS_KEPT));
    return entry.file;
  };
}
