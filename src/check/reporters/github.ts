import { posix } from 'node:path';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { printable } from './frame.ts';

/**
 * Workflow commands, which GitHub shows beside the lines of a pull request. It shows only the first few, so
 * errors lead. `dir` is the content folder's path from the root of the repository.
 */
export function reportGithub(diagnostics: Diagnostic[], dir: string): string {
  const ordered = diagnostics.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  return ordered
    .map(({ rule, severity, file, line, column, message, hint }) => {
      const properties = Object.entries({ file: posix.join(dir, file), line, col: column, title: `fingerpost ${rule}` })
        .map(([key, value]) => `${key}=${escaped(String(value)).replace(/[:,]/g, encodeURIComponent)}`)
        .join(',');
      return `::${severity} ${properties}::${escaped(`${message}\n${hint}`)}\n`;
    })
    .join('');
}

/** Authors' text must not be able to start a workflow command of its own. */
function escaped(text: string): string {
  return text.replaceAll('%', '%25').split('\n').map(printable).join('%0A');
}
