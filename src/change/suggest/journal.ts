import { hash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { cacheFolder } from '../../load/cache-folder.ts';
import { isMapping, parseJsonOrNothing } from '../../model/json.ts';

const VERSION = 1;

export type Line = string | string[];

/** The lines that a model has written so far, one JSON line each, so that an interrupted run pays for none twice. */
export class Journal {
  readonly #path: string;
  readonly #lines = new Map<string, Line>();

  /** `run` names the folder and the model. */
  constructor(run: string) {
    this.#path = cacheFolder('suggest', `${hash('sha256', run).slice(0, 20)}.jsonl`);
    for (const text of existsSync(this.#path) ? readFileSync(this.#path, 'utf8').split('\n') : []) {
      const record = parseJsonOrNothing(text);
      if (isMapping(record) && record.v === VERSION && isLine(record.line))
        this.#lines.set(String(record.key), record.line);
    }
  }

  /** `evidence` is what the line was written from: when that changes, the line is written again. */
  get(evidence: string): Line | undefined {
    return this.#lines.get(hash('sha256', evidence));
  }

  add(evidence: string, line: Line): void {
    mkdirSync(dirname(this.#path), { recursive: true });
    // The leading line end closes a record that a kill may have torn.
    appendFileSync(this.#path, `\n${JSON.stringify({ v: VERSION, key: hash('sha256', evidence), line })}`, {
      mode: 0o600,
    });
  }

  discard(): void {
    rmSync(this.#path, { force: true });
  }
}

export function isLine(value: unknown): value is Line {
  const clauses = [value].flat();
  return clauses.length > 0 && clauses.every((clause) => typeof clause === 'string' && clause.trim() !== '');
}
