import { LRUCache } from 'lru-cache';

type Loaded<T = unknown> = { value: T; size: number };

/** Keeps what was loaded last, up to a total size. Callers share one load of a key, and a failed load is forgotten. */
export class Cache {
  readonly #entries: LRUCache<string, Loaded, () => Promise<Loaded>>;

  constructor(capacity: number) {
    this.#entries = new LRUCache({
      maxSize: capacity,
      // A value larger than the whole cache is still kept, alone.
      sizeCalculation: ({ size }) => Math.max(1, Math.min(size, capacity)),
      fetchMethod: (_key, _stale, { context }) => context(),
      // A load that is pushed out before it ends must still reach those who wait for it.
      ignoreFetchAbort: true,
    });
  }

  async get<T>(key: string, load: () => Promise<Loaded<T>>): Promise<T> {
    return (await this.#entries.forceFetch(key, { context: load })).value as T;
  }
}
