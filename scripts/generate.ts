// Runs every scripts/generate-*.ts. With --check they change nothing, and fail if what they would write differs.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { say, step } from './launcher/child.js';

const generators = readdirSync(import.meta.dirname).filter((name) => /^generate-[^.]+\.ts$/.test(name));

for (const name of generators.sort()) {
  const passed = await step(process.execPath, [join(import.meta.dirname, name), ...process.argv.slice(2)]);
  say(`${name}: ${passed ? 'ok' : 'failed'}`);
  if (!passed) process.exitCode = 1;
}
