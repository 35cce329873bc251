import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where work that can be done again is kept, outside the content. It is safe to delete. */
export function cacheFolder(...parts: string[]): string {
  const { FINGERPOST_CACHE, XDG_CACHE_HOME } = process.env;
  return join(FINGERPOST_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'fingerpost'), ...parts);
}
