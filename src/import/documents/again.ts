import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { CHANGE_SET_VERSION, type ChangeSet, type Decision } from '../../change/set/schema.ts';
import { decodeText } from '../../load/decode.ts';
import { parseFile } from '../../markdown/file.ts';
import { stemOf } from '../../model/id.ts';
import type { ParsedFile } from '../../model/parsed-file.ts';
import type { Converted } from '../converted.ts';

/** Takes the files that the folder has already out of an import. The pages among them that differ become a change set. */
export function setAsideKnown({ files }: Converted, dir: string, source: string): { set?: ChangeSet; same: number } {
  const decisions: Decision[] = [];
  const hashes: Record<string, string> = {};
  let same = 0;
  for (const [path, data] of files) {
    if (!existsSync(join(dir, path))) continue;
    files.delete(path);
    if (typeof data !== 'string') continue;
    const [old, fresh] = [decodeText(path, readFileSync(join(dir, path))).text ?? '', data].map((text) =>
      parseFile(path, text),
    ) as [ParsedFile, ParsedFile];
    if (old.body.trim() === fresh.body.trim()) {
      same++;
      continue;
    }
    const [id, { conditions }] = [stemOf(path), fresh.meta];
    hashes[path] = old.hash;
    decisions.push({ op: 'write', id, body: fresh.body.trim() });
    if (conditions && !isDeepStrictEqual(conditions, old.meta.conditions))
      decisions.push({ op: 'declare', id, conditions });
  }
  const set: ChangeSet = { version: CHANGE_SET_VERSION, why: `Import ${source} again`, decisions, files: hashes };
  return { same, ...(decisions.length > 0 && { set }) };
}
