import { isDocumentPath } from '../model/id.ts';
import type { ParsedFile } from '../model/parsed-file.ts';
import { shardOf } from '../model/paths.ts';
import type { Sources } from '../model/sources.ts';
import { parseFile } from '../parse/file.ts';
import { ParseCache } from './parse-cache.ts';

/** Fewer documents are parsed in well under a second, and are not worth keeping on disk. */
const CACHED_FROM = 1000;
const SHARDS = 64;

/**
 * Parses every document, taking those of a large folder from the cache where they have not changed.
 * Returns a stand-in for `parseFile` that knows the results.
 */
export function parseAll(dir: string, { texts }: Sources, progress?: (message: string) => void): typeof parseFile {
  const paths = [...texts.keys()].filter(isDocumentPath);
  const cache = paths.length >= CACHED_FROM ? new ParseCache(dir) : undefined;
  const parsed = new Map<string, ParsedFile>();
  for (const [shard, some] of Map.groupBy(paths, (path) => shardOf(path, SHARDS))) {
    progress?.(`Parsing documents: ${parsed.size} of ${paths.length}`);
    const known = cache?.read(shard, texts);
    const files = some.map((path) => known?.get(path) ?? parseFile(path, texts.get(path) as string));
    if (known?.size !== files.length) cache?.write(shard, files, texts);
    for (const file of files) parsed.set(file.path, file);
  }
  return (path, text) => (text === texts.get(path) && parsed.get(path)) || parseFile(path, text);
}
