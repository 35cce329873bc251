import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { FingerpostError } from '../model/diagnostic.ts';

/**
 * Loads a package that Fingerpost does not install: from the folder in `FINGERPOST_PACKAGES`, from beside
 * Fingerpost, or from the working directory.
 */
export function optionalPackage<T>(name: string): T {
  const folders = [process.env.FINGERPOST_PACKAGES, import.meta.dirname, process.cwd()];
  for (const folder of folders.filter((each) => each !== undefined && each !== '')) {
    const require = createRequire(join(resolve(folder as string), 'package.json'));
    try {
      require.resolve(name);
    } catch {
      continue;
    }
    try {
      return require(name) as T;
    } catch (error) {
      throw new FingerpostError(`the optional package ${name} is installed but does not load (${reasonOf(error)})`);
    }
  }
  throw new FingerpostError(`the optional package ${name} is not installed (npm install --ignore-scripts ${name})`);
}

/** Where models and vectors are kept. It is safe to delete. */
export function embeddingsCache(...parts: string[]): string {
  const { FINGERPOST_CACHE, XDG_CACHE_HOME } = process.env;
  return join(FINGERPOST_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'fingerpost'), ...parts);
}

export function reasonOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n')[0]?.replace(/\.$/, '') ?? '';
}
