import { parseFile } from '../markdown/file.ts';
import { pack } from './parse-cache.ts';

/** Answers in the cache's form, which is quicker to hand over than objects are, and is then ready to be kept. */
export default function parsePacked(texts: Map<string, string>): string {
  return pack(
    Array.from(texts, ([path, text]) => parseFile(path, text)),
    texts,
  );
}
