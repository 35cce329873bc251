// npm runs this after an install in a checkout, before it packs, and in its temporary clone of a git URL.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './launcher/places.js';

/**
 * `npm install --global <git URL>` runs a second `npm install` in its clone and hands `--global` down to it. That one
 * links the clone into the global folder, so the package is unpacked into a clone that is about to be deleted.
 * This puts a real folder back. It is safe only while npm unpacks nothing else there, which is why package.json
 * bundles one small dependency: npm unpacks a package that has a bundle before all others.
 */
function unlinkTemporaryClone(): void {
  const { _PACOTE_NO_PREPARE_: inGitInstall, npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
  if (!inGitInstall || !prefix || !name) return;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!existsSync(installed) || realpathSync(installed) !== ROOT) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

unlinkTemporaryClone();
await import('./build.ts');
