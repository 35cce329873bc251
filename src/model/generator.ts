import type { DialectName } from './syntax.ts';

/** The generator that a folder was written for. Paths are from the content folder, and may climb out of it. */
export interface Generator {
  name: DialectName;
  /** Absent where only the settings name the generator. */
  configFile?: string;
  /** Its config, under its own keys, with what that inherits or refers to in place. Of code, what a static reading gives. */
  config: Record<string, unknown>;
  /** Another file of the source root as data: YAML, JSON, TOML, or the default export of code, read and never run. */
  readData(path: string): unknown;
  readText(path: string): string | undefined;
  /** The names in a folder of the source root. */
  list(path: string): string[];
}
