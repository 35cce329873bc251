// The installed command loads this file too, on whatever Node it finds, so the syntax here stays old.

/** `engines.node` of package.json, in words. A test holds the two together. */
export const NEEDED = 'Node 22.23.4 or a later 22, or Node 24 or later';

/**
 * @param {string} version such as `20.11.1`
 * @returns {boolean}
 */
export function isSupported(version) {
  const [major = 0, minor = 0, patch = 0] = version.split('.').map((part) => Number.parseInt(part, 10));
  return major >= 24 || (major === 22 && (minor > 23 || (minor === 23 && patch >= 4)));
}
