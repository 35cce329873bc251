import { FingerpostError } from '../model/diagnostic.ts';

/** Where a built map's files come from. All that `query` knows of the world. */
export interface Reader {
  /** The folder or URL, for messages. */
  location: string;
  /** `path` is from the root of the output, such as `_map/manifest.json`. */
  read(path: string): Promise<Uint8Array | string>;
}

export function memoryReader(files: Pick<ReadonlyMap<string, Uint8Array | string>, 'get'>): Reader {
  return {
    location: 'memory',
    async read(path) {
      const file = files.get(path);
      if (file === undefined) throw new FingerpostError(`The map has no file ${path}.`);
      return file;
    },
  };
}
