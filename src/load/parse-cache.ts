import { createHash } from 'node:crypto';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { sourceHash } from '../markdown/file.ts';
import type { ParsedFile } from '../model/parsed-file.ts';
import { cacheFolder } from './cache-folder.ts';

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

/** Parsed files of one content folder, on disk in numbered shards. A cache that cannot be used is only a slower run. */
export class ParseCache {
  readonly #folder: string;

  constructor(dir: string) {
    this.#folder = cacheFolder('parsed', sourceHash(`${realpathSync(dir)}\n${parserHash()}`));
    quietly(() => {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      utimesSync(this.#folder, new Date(), new Date());
      removeUnused(dirname(this.#folder));
    });
  }

  /** The shard's files whose sources are still what they were. */
  read(shard: number, texts: Map<string, string>): ParsedFile[] {
    let files: ParsedFile[] = [];
    quietly(() => {
      files = unpack(readFileSync(this.#pathOf(shard), 'utf8'), texts).filter(
        ({ path, hash }) => texts.has(path) && sourceHash(texts.get(path) as string) === hash,
      );
    });
    return files;
  }

  write(shard: number, packed: string): void {
    const unfinished = `${this.#pathOf(shard)}.${process.pid}`;
    quietly(() => {
      writeFileSync(unfinished, packed);
      renameSync(unfinished, this.#pathOf(shard));
    });
    quietly(() => rmSync(unfinished, { force: true }));
  }

  #pathOf(shard: number): string {
    return join(this.#folder, `${shard}.json`);
  }
}

/** The cache's version: the parser's own code, so that no change to it can meet a result of the old one. */
function parserHash(): string {
  const hash = createHash('sha256').update(readFileSync(join(import.meta.dirname, '../../package.json')));
  for (const folder of ['../markdown', '../markdown/front-matter', '../text', '../model'].map((path) =>
    join(import.meta.dirname, path),
  )) {
    for (const name of readdirSync(folder).sort())
      if (/\.[jt]s$/.test(name)) hash.update(readFileSync(join(folder, name)));
  }
  return hash.digest('hex');
}

function removeUnused(caches: string): void {
  for (const name of readdirSync(caches)) {
    if (statSync(join(caches, name)).mtimeMs < Date.now() - KEPT_MS) rmSync(join(caches, name), { recursive: true });
  }
}

function quietly(work: () => void): void {
  try {
    work();
  } catch {
    // Absent, damaged, read-only or full: the files are parsed again.
  }
}
