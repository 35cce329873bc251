#!/usr/bin/env node
// The installed `fingerpost` command. An old Node must get as far as the message, so nothing else loads before it.
import module from 'node:module';
import { isSupported, NEEDED } from './launcher/version.js';

if (isSupported(process.versions.node)) {
  module.enableCompileCache();
  import(new URL('../dist/src/cli/main.js', import.meta.url).href);
} else {
  process.stderr.write(
    `Fingerpost needs ${NEEDED}, and this is Node ${process.versions.node}. See https://nodejs.org\n`,
  );
  process.exitCode = 2;
}
