// Vitest runs this before the model tests. The packages for embeddings are large and native, so a checkout goes
// without them until then, and keeps them apart from its own dependencies.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { say, step } from './launcher/child.js';
import { withLock } from './launcher/lock.js';
import { CACHE, ROOT } from './launcher/places.js';
import { npmInstall } from './launcher/programs.js';

export default async function installPeers(): Promise<void> {
  if (process.env.FINGERPOST_PACKAGES) return;
  const folder = join(CACHE, 'peers');
  const { peerDependencies, devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const wanted = Object.entries(peerDependencies).filter(([name]) => !(name in devDependencies));
  const manifest = JSON.stringify({ private: true, dependencies: Object.fromEntries(wanted) });
  const receipt = join(folder, 'installed.json');
  await withLock('peers', async () => {
    if (existsSync(receipt) && readFileSync(receipt, 'utf8') === manifest) return;
    say(`Installing ${wanted.map(([name]) => name).join(' and ')} into ${folder} (once).`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), manifest);
    // Their CPU binaries come in the packages. The install scripts would only download GPU builds.
    const installed = await step(process.execPath, [...npmInstall(folder), '--ignore-scripts']);
    if (!installed) throw new Error('npm could not install the packages that the model tests need.');
    writeFileSync(receipt, manifest);
  });
  process.env.FINGERPOST_PACKAGES = folder;
}
