import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import escapeRegExp from 'escape-string-regexp';
import { parseJsonOrNothing } from '../../../src/model/json.ts';

const LOCK_FILES = ['Cargo.lock', 'uv.lock', 'poetry.lock', 'requirements.txt', 'Gemfile.lock', 'go.mod'];
/** The name may come from a remote map, so it can open nothing but a package's own folder. */
const NAME = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;

/** The version of a package in the project that holds this folder: as npm installed it, or as a lock file pins it. */
export async function findInstalledVersion(folder: string, name: string): Promise<string | undefined> {
  const read = (...path: string[]): Promise<string> => readFile(join(folder, ...path), 'utf8').catch(() => '');
  const manifest = NAME.test(name) ? parseJsonOrNothing(await read('node_modules', name, 'package.json')) : undefined;
  const pinned = new RegExp(
    String.raw`^\s*(?:name = "|require )?${escapeRegExp(name.slice(0, 200))}(?:"\s+version = "|==| \(| v)(\d[\w.-]*)`,
    'im',
  );
  const locks = await Promise.all(LOCK_FILES.map((file) => read(file)));
  const found = [Object(manifest).version, ...locks.map((text) => pinned.exec(text)?.[1])].find((version) =>
    /^\d[\w.+-]{0,40}$/.test(version),
  );
  return found ?? (dirname(folder) === folder ? undefined : findInstalledVersion(dirname(folder), name));
}
