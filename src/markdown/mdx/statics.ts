/* What MDX code plainly stands for, found without running it. */

/** Values by the expression that names them. */
export type Constants = Map<string, string>;

/** What an expression shows, where that is plain: a comment, a literal, a constant. */
export function plainValue(expression: string, constants: Constants): string | undefined {
  const code = expression.trim();
  if (code.replace(/\/\*[\s\S]*?\*\/|\/\/.*|\s+/gy, '') === '') return '';
  const [, double, single, template, number] = /^(?:"([^"\\]*)"|'([^'\\]*)'|`([^`\\$]*)`|(-?[\d.]+))$/.exec(code) ?? [];
  return double ?? single ?? template ?? number ?? constants.get(code);
}

/** Adds the literals that a page exports: `export const rate = 0.45`. */
export function addConstants(statements: string, constants: Constants): void {
  for (const [, name = '', code = ''] of statements.matchAll(/^export const (\w+) *= *(.+?);?$/gm)) {
    const value = plainValue(code, constants);
    if (value) constants.set(name, value);
  }
}
