/** A word as it must be typed in a command that we print. */
export function quoteForShell(word: string): string {
  return /^[\p{L}\p{N}_./@:=+-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
