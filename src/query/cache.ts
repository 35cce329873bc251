interface Slot {
  value: Promise<unknown>;
  size: number;
}

/** Keeps what was loaded last, up to a total size. Callers share one load of a key, and a failed load is forgotten. */
export class Cache {
  readonly #slots = new Map<string, Slot>();
  readonly #capacity: number;
  #size = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get<T>(key: string, load: () => Promise<{ value: T; size: number }>): Promise<T> {
    const slot = this.#slots.get(key) ?? this.#start(key, load);
    this.#slots.delete(key);
    this.#slots.set(key, slot);
    return slot.value as Promise<T>;
  }

  #start(key: string, load: () => Promise<{ value: unknown; size: number }>): Slot {
    const loaded = load().then(
      ({ value, size }) => {
        if (this.#slots.get(key) === slot) this.#account(slot, size);
        return value;
      },
      (error: unknown) => {
        if (this.#slots.get(key) === slot) this.#slots.delete(key);
        throw error;
      },
    );
    const slot: Slot = { value: loaded, size: 0 };
    return slot;
  }

  #account(slot: Slot, size: number): void {
    slot.size = size;
    this.#size += size;
    for (const [key, oldest] of this.#slots) {
      if (this.#size <= this.#capacity) return;
      if (oldest === slot) continue;
      this.#slots.delete(key);
      this.#size -= oldest.size;
    }
  }
}
