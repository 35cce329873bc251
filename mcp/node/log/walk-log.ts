import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { readRecord, type WalkRecord } from '../../../src/query/walk/record.ts';

export const DEFAULT_KEEP_MS = 6 * 3_600_000;

/** The time that a record is kept is cut into this many files, so none goes much before its time. */
const FILES = 36;
/** An agent's steps are seconds apart, so each is written at once. Those of a burst are written this often. */
const BURST_MS = 50;
const FILE_NAME = /^until-(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)\.jsonl$/;

export interface WalkLogOptions {
  folder?: string;
  /** 0 writes nothing. */
  keepMs?: number;
  now?: () => number;
  /** Told once when the log cannot be written. A walk goes on without it. */
  warn?: (message: string) => void;
}

/** The same on every system, and not its usual place for logs: records that earlier versions wrote lie here. */
function defaultLogFolder(env: NodeJS.ProcessEnv = process.env): string {
  if (env.FINGERPOST_WALKS_DIR) return resolve(env.FINGERPOST_WALKS_DIR);
  return join(env.XDG_STATE_HOME || env.LOCALAPPDATA || join(homedir(), '.local', 'state'), 'fingerpost', 'walks');
}

/**
 * Walk records as JSON Lines. A file is named for the moment when it expires, so processes with different
 * settings share one folder: each only appends, and any of them may delete a file whose time has come.
 */
export class WalkLog {
  readonly folder: string;
  private readonly keepMs: number;
  private readonly now: () => number;
  private warn: WalkLogOptions['warn'];
  private open?: { expiry: number; path: string };
  private waiting: WalkRecord[] = [];
  private pause?: NodeJS.Timeout;

  constructor({ folder = defaultLogFolder(), keepMs = DEFAULT_KEEP_MS, now = Date.now, warn }: WalkLogOptions = {}) {
    this.folder = folder;
    this.keepMs = keepMs;
    this.now = now;
    this.warn = warn;
  }

  append(records: WalkRecord[]): void {
    if (this.keepMs === 0) return;
    this.waiting.push(...records);
    if (this.pause) return;
    this.flush();
    process.once('exit', this.flush);
    this.pause = setInterval(() => {
      if (this.waiting.length > 0) return this.flush();
      clearInterval(this.pause);
      this.pause = undefined;
      process.off('exit', this.flush);
    }, BURST_MS).unref();
  }

  /** Writes the records that are waiting. It runs at exit by itself, but not when a signal ends the process. */
  readonly flush = (): void => {
    if (this.waiting.length === 0) return;
    const lines = this.waiting.map((record) => `${JSON.stringify(record)}\n`).join('');
    this.waiting = [];
    const write = (): void => appendFileSync(this.currentFile(), lines, { mode: 0o600 });
    try {
      try {
        write();
      } catch {
        mkdirSync(this.folder, { recursive: true, mode: 0o700 });
        write();
      }
    } catch (error) {
      this.warn?.(`Walks are not being recorded: ${(error as Error).message}`);
      this.warn = undefined;
    }
  };

  /** The records that are still kept, oldest first. `containing` skips other lines without parsing them. */
  read(containing = ''): WalkRecord[] {
    this.flush();
    const lines = this.prune().flatMap((path) => textOrNothing(path).split('\n'));
    const records = lines.flatMap((line) => (line.includes(containing) && readRecord(line)) || []);
    return records.sort((a, b) => (a.at < b.at ? -1 : Number(a.at > b.at)));
  }

  /** Deletes the files that have expired, and returns the rest. Files of other names are left alone. */
  prune(): string[] {
    const kept: string[] = [];
    for (const name of namesOrNothing(this.folder).sort()) {
      const [, hour, minute, second] = FILE_NAME.exec(name) ?? [];
      const path = join(this.folder, name);
      if (Date.parse(`${hour}:${minute}:${second}`) <= this.now()) removeIfAllowed(path);
      else if (name.endsWith('.jsonl')) kept.push(path);
    }
    return kept;
  }

  private currentFile(): string {
    const slot = Math.ceil(this.keepMs / FILES);
    const expiry = Math.floor((this.now() + this.keepMs) / slot) * slot;
    if (this.open?.expiry !== expiry) {
      this.prune();
      const name = `until-${new Date(expiry).toISOString().replaceAll(':', '-')}.jsonl`;
      this.open = { expiry, path: join(this.folder, name) };
    }
    return this.open.path;
  }
}

/* Another process may delete a file at any moment, and the folder is there only once something was written. */

function namesOrNothing(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function textOrNothing(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return '';
    throw error;
  }
}

function removeIfAllowed(path: string): void {
  try {
    rmSync(path);
  } catch {
    // An expired file is never read again, whether or not it could be deleted.
  }
}
