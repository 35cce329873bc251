import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, globSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST_PATH } from '../../src/model/paths.ts';
import { say, step } from '../launcher/child.js';
import { withLock } from '../launcher/lock.js';
import { CACHE, ROOT } from '../launcher/places.js';

/**
 * Builds content/ unless the last build still holds, and gives its folder, or nothing if it failed. The map alone
 * has a folder of its own, so that an agent does not wait for the site.
 */
export function buildExample(kind: 'site' | 'map'): Promise<string | undefined> {
  const out = join(CACHE, `example-${kind}`);
  const receipt = `${out}.txt`;
  return withLock(`example-${kind}`, async () => {
    const inputs = fingerprint();
    const built = existsSync(join(out, MANIFEST_PATH)) && existsSync(receipt);
    if (built && readFileSync(receipt, 'utf8') === inputs) return out;
    say(`Building the example ${kind} from content/.`);
    const flags = kind === 'site' ? ['--base', '/'] : ['--no-site'];
    const args = [join(ROOT, 'src/cli/main.ts'), 'build', join(ROOT, 'content'), '--out', out, ...flags];
    if (!(await step(process.execPath, args))) return undefined;
    writeFileSync(receipt, inputs);
    return out;
  });
}

/** Changes with the content, the code, the dependencies, or the history that rows take their ages from. */
function fingerprint(): string {
  const hash = createHash('sha256');
  for (const path of globSync(['{content,src}/**', 'package-lock.json'], { cwd: ROOT }).sort()) {
    const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
    hash.update(`${path} ${stats?.size} ${stats?.mtimeMs}\n`);
  }
  return hash.update(spawnSync('git', ['rev-parse', 'HEAD'], { cwd: ROOT }).stdout ?? '').digest('hex');
}
