import { mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { sourceHash } from '../markdown/file.ts';
import type { ParsedFile } from '../model/parsed-file.ts';
import { cacheFolder } from './cache-folder.ts';
import { hashCode } from './code-version.ts';

const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** A body is nearly always the end of its source, and is then stored as its length. */
type Stored = Omit<ParsedFile, 'body'> & { body: string | number };

export function pack(files: ParsedFile[], texts: Map<string, string>): string {
  return JSON.stringify(
    files.map(
      (file): Stored => (texts.get(file.path)?.endsWith(file.body) ? { ...file, body: file.body.length } : file),
    ),
  );
}

export function unpack(packed: string, texts: Map<string, string>): ParsedFile[] {
  return (JSON.parse(packed) as Stored[]).map((file) => {
    const text = texts.get(file.path) ?? '';
    return { ...file, body: typeof file.body === 'number' ? text.slice(text.length - file.body) : file.body };
  });
}

/**
 * Parsed files of one content folder, on disk in numbered shards. A cache that cannot be used is only a slower run.
 * They are plain files, since a content-addressed store would hash each on every run, and keep those that are replaced.
 */
export class ParseCache {
  readonly #folder: string;

  /** `options` is all else that the parse is given, as plain data. */
  constructor(dir: string, options: unknown = {}) {
    this.#folder = cacheFolder('parsed', sourceHash(JSON.stringify([realpathSync(dir), hashCode(), options])));
    quietly(() => {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      utimesSync(this.#folder, new Date(), new Date());
      removeUnused(dirname(this.#folder));
    });
  }

  /** The shard's files whose sources are still what they were. */
  read(shard: number, texts: Map<string, string>): ParsedFile[] {
    const isCurrent = ({ path, hash }: ParsedFile): boolean =>
      texts.has(path) && sourceHash(texts.get(path) as string) === hash;
    return (
      quietly(() => unpack(readFileSync(join(this.#folder, `${shard}.json`), 'utf8'), texts).filter(isCurrent)) ?? []
    );
  }

  write(shard: number, packed: string): void {
    quietly(() => writeFileAtomic.sync(join(this.#folder, `${shard}.json`), packed, { fsync: false }));
  }
}

function removeUnused(caches: string): void {
  for (const name of readdirSync(caches)) {
    if (statSync(join(caches, name)).mtimeMs < Date.now() - KEPT_MS) rmSync(join(caches, name), { recursive: true });
  }
}

function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    // Absent, damaged, read-only or full: the files are parsed again.
    return undefined;
  }
}
