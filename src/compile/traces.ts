import { sourceHash } from '../markdown/file.ts';
import { memoize } from '../model/memoize.ts';
import type { Shelf } from '../model/shelf.ts';

/** Told of each thing that a piece of work reads, as a kind and a name with a space between them. */
export type Note = (question: string) => void;

/**
 * Remembers what the making of each file asked for. While all those questions have the same answers, making it again
 * would ask the same ones and give the same file, so they and their answers are its key.
 */
export class Traces {
  readonly #shelf: Shelf<string>;
  readonly #answer: (question: string) => string;
  readonly #watched = new Map<string, Set<string>>();
  readonly #keys = new Map<string, string>();

  /** `answer` returns plain data. */
  constructor(shelf: Shelf<string>, answer: (kind: string, name: string) => unknown) {
    this.#shelf = shelf;
    this.#answer = memoize((question: string) => {
      const space = question.indexOf(' ');
      return JSON.stringify(answer(question.slice(0, space), question.slice(space + 1)) ?? null);
    }, new Map());
  }

  /** Starts the trace of a file afresh. It ends when the file's key is asked for. */
  watch(name: string): Note {
    const questions = new Set<string>();
    this.#watched.set(name, questions);
    return (question) => void questions.add(question);
  }

  /** Nothing for a file that was never made. */
  findKey(name: string): string | undefined {
    const watched = this.#watched.get(name);
    if (watched) {
      this.#shelf.set(name, [...watched].join('\0'));
      this.#watched.delete(name);
      this.#keys.delete(name);
    }
    const trace = this.#shelf.get(name);
    if (trace !== undefined && !this.#keys.has(name))
      this.#keys.set(name, sourceHash(`${trace}\0${trace.split('\0').map(this.#answer)}`));
    return this.#keys.get(name);
  }
}

/**
 * An object that tells what is read of it. A field that is not in `known` counts as the question `other`, so code that
 * reads something new can only cause more work, and never a stale file.
 */
export function watchFields<T extends object>(real: T, known: Partial<T>, other: (field: string) => void): T {
  return new Proxy(real, {
    get(_, field) {
      if (field in known) return known[field as keyof T];
      other(String(field));
      const value = real[field as keyof T];
      return typeof value === 'function' ? value.bind(real) : value;
    },
  });
}
