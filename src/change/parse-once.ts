import { parseFile } from '../markdown/file.ts';
import type { ParsedFile } from '../model/parsed-file.ts';

/** A parser for several states of one folder: each text of each file is parsed once. */
export function parseOnce(): typeof parseFile {
  const seen = new Map<string, { text: string; file: ParsedFile }[]>();
  return (path, text) => {
    const known = seen.get(path) ?? [];
    const file = known.find((one) => one.text === text)?.file;
    if (file) return file;
    const parsed = { text, file: parseFile(path, text) };
    seen.set(path, [...known, parsed]);
    return parsed.file;
  };
}
