import { hash } from 'node:crypto';
import { basename } from 'node:path/posix';
import { artifactPath, HASH_LENGTH } from '../model/paths.ts';
import { recall, type Shelf } from '../model/shelf.ts';

export function hashContent(content: string | Uint8Array): string {
  return hash('sha256', content).slice(0, HASH_LENGTH);
}

type Content = string | Uint8Array;

/** Files by their paths. One whose name the last run found is made only if it is read. */
export class MapFiles {
  readonly #files = new Map<string, Content | (() => Content)>();

  get size(): number {
    return this.#files.size;
  }

  get(path: string): Content | undefined {
    const file = this.#files.get(path);
    return typeof file === 'function' ? file() : file;
  }

  set(path: string, file: Content | (() => Content)): this {
    this.#files.set(path, file);
    return this;
  }

  keys(): MapIterator<string> {
    return this.#files.keys();
  }

  *[Symbol.iterator](): Iterator<[string, Content]> {
    for (const path of this.keys()) yield [path, this.get(path) as Content];
  }
}

/** As bytes, since a large map would not fit in the JavaScript heap as text. */
function encodeJson(value: unknown): Uint8Array {
  return Buffer.from(JSON.stringify(value));
}

/** The files of `_map/`, each named by the hash of its bytes. Adding one returns its path. */
export class Artifacts {
  readonly files = new MapFiles();
  readonly #paths: Shelf<string> | undefined;

  constructor(paths?: Shelf<string>) {
    this.#paths = paths;
  }

  addJson(folder: string, value: unknown): string {
    return this.#add(folder, encodeJson(value), 'json');
  }

  /** As `addJson`, for a value that is the same whenever its key is. */
  recallJson(folder: string, makeKey: () => string, makeValue: () => unknown): string {
    let isMade = false;
    const path = recall(this.#paths, makeKey, () => {
      isMade = true;
      return this.addJson(folder, makeValue());
    });
    if (!isMade) this.files.set(path, () => encodeJson(makeValue()));
    return path;
  }

  addBytes(folder: string, bytes: Uint8Array): string {
    return this.#add(folder, bytes, 'bin');
  }

  /** Returns the hashes alone: a list of thousands of paths would be twice as long. */
  addShards(folder: string, shards: Uint8Array[]): string[] {
    return shards.map((shard) => basename(this.addBytes(folder, shard), '.bin'));
  }

  #add(folder: string, content: Uint8Array, extension: string): string {
    const path = artifactPath(folder, hashContent(content), extension);
    this.files.set(path, content);
    return path;
  }
}
