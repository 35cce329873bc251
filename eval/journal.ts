import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';

const VERSION = 1;

function journalKey(inputs: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(inputs)).digest('base64url').slice(0, 24);
}

/** Slow results, each written as soon as it is known, so that a run that stops loses none. */
export class Journal<T> {
  readonly #values = new Map<string, T>();
  readonly #file: string | undefined;

  /** With no file, it only remembers. */
  constructor(file?: string) {
    this.#file = file;
    if (!this.#file || !existsSync(this.#file)) return;
    const text = readFileSync(this.#file, 'utf8');
    for (const line of text.split('\n')) this.#read(line);
    // A run that was killed may have left half a line, which must not swallow the next.
    if (!text.endsWith('\n')) appendFileSync(this.#file, '\n');
  }

  #read(line: string): void {
    try {
      const { v, key, value } = JSON.parse(line);
      if (v === VERSION) this.#values.set(key, value);
    } catch {
      // A torn line is work that is done again.
    }
  }

  recall(inputs: unknown[]): T | undefined {
    return this.#values.get(journalKey(inputs));
  }

  /** The result for these inputs, from the journal or else from `work`. */
  async once(inputs: unknown[], work: () => Promise<T>): Promise<T> {
    const key = journalKey(inputs);
    if (this.#values.has(key)) return this.#values.get(key) as T;
    const value = await work();
    this.#values.set(key, value);
    if (this.#file) {
      mkdirSync(dirname(this.#file), { recursive: true });
      appendFileSync(this.#file, `${JSON.stringify({ v: VERSION, key, value })}\n`);
    }
    return value;
  }
}
