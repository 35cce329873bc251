import { join } from 'node:path';
import envPaths from 'env-paths';

/** Where work that can be done again is kept, outside the content. It is safe to delete. */
export function cacheFolder(...parts: string[]): string {
  return join(process.env.FINGERPOST_CACHE || envPaths('fingerpost', { suffix: '' }).cache, ...parts);
}
