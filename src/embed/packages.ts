import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { FingerpostError } from '../model/diagnostic.ts';

/**
 * Loads a package that Fingerpost does not install: from the folder in `FINGERPOST_PACKAGES`, from beside
 * Fingerpost, or from the working directory.
 */
export function loadOptionalPackage<T>(name: string): T {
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
      throw new FingerpostError(
        `the optional package ${name} is installed but does not load (${describeError(error)})`,
      );
    }
  }
  throw new FingerpostError(
    `the optional package ${name} is not installed (npm install --ignore-scripts ${name}, with --global if Fingerpost was)`,
  );
}

export function describeError(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n')[0]?.replace(/\.$/, '') ?? '';
}
