type Loaded<T = unknown> = { value: T; size: number };

/**
 * Keeps what was loaded last, up to a total size. Callers share one load of a key, and a failed load is forgotten.
 * Pages load this before any search is opened, where `lru-cache` would be half of their script.
 */
export class Cache {
  /** The least recently used first. */
  readonly #entries = new Map<string, { loading: Promise<Loaded>; size: number }>();
  readonly #capacity: number;
  #size = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  async get<T>(key: string, load: () => Promise<Loaded<T>>): Promise<T> {
    const entry = this.#entries.get(key) ?? { loading: load(), size: 0 };
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    const { value, size } = await entry.loading.catch((error: unknown) => {
      if (this.#entries.get(key) === entry) this.#entries.delete(key);
      throw error;
    });
    if (entry.size === 0 && this.#entries.get(key) === entry) {
      entry.size = Math.max(1, size);
      this.#size += entry.size;
      // A value larger than the whole cache is still kept, alone.
      for (const [other, { size: held }] of this.#entries) {
        if (this.#size <= this.#capacity) break;
        if (other !== key && held > 0 && this.#entries.delete(other)) this.#size -= held;
      }
    }
    return value as T;
  }
}
