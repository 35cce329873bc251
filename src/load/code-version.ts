import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/**
 * A hash of all that a parse can depend on: Node, every file of `src` outside the site (which nothing below it may
 * import), and the installed version of each package that those files name, with its own dependencies.
 */
export function hashCode(root = join(import.meta.dirname, '../..')): string {
  const code = readdirSync(join(root, 'src'), { recursive: true, withFileTypes: true })
    .map(({ parentPath, name }) => join(parentPath, name).slice(join(root, 'src/').length))
    .filter((path) => /\.([cm]?[jt]s|json)$/.test(path) && !/^site\b|\.(test|d)\.ts$/.test(path))
    .sort()
    .map((path) => `${path}\n${readFileSync(join(root, 'src', path), 'latin1')}`)
    .join('\n');
  const hash = createHash('sha256').update(process.version).update(code, 'latin1');
  const named = new Set(code.match(/(?<=['"])(@[\w.-]+\/)?[\w.-]+(?=['"/])/g));
  const manifests = new Set([join(root, 'package.json')]);
  for (const manifest of manifests) {
    const { name, version, dependencies, optionalDependencies } = JSON.parse(readFileSync(manifest, 'utf8'));
    hash.update(`${name}@${version}\n`);
    const isOwn = manifest === join(root, 'package.json');
    const places = createRequire(manifest).resolve.paths('package')?.filter(existsSync) ?? [];
    for (const needed of Object.keys({ ...dependencies, ...optionalDependencies })) {
      if (isOwn && !named.has(needed)) continue;
      const found = places.map((place) => join(place, needed, 'package.json')).find(existsSync);
      if (found) manifests.add(realpathSync.native(found));
    }
  }
  return hash.digest('hex');
}
