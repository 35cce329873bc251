import type { Diagnostic } from '../../model/diagnostic.ts';

/** For programs. `file` is relative to the content folder. */
export function reportJson(found: Diagnostic[]): string {
  const diagnostics = found.map(({ rule, severity, file, line, column, message, hint }) => {
    return { rule, severity, file, line, column, message, hint };
  });
  return `${JSON.stringify({ diagnostics }, null, 2)}\n`;
}
