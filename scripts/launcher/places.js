import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout. */
export const ROOT = resolve(fileURLToPath(import.meta.url), '../../..');

/** What the scripts fetch and build for themselves. Git ignores it, and it is safe to delete. */
export const CACHE = join(ROOT, '.cache');
