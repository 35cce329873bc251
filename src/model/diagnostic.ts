/** A place in a file. Both numbers start at 1. */
export interface Position {
  line: number;
  column: number;
}

export type Severity = 'error' | 'warning';

/** A problem in content. An error would lose a page or make the map lie; the rest are warnings. */
export interface Diagnostic extends Position {
  rule: string;
  severity: Severity;
  /** Relative to the content folder, with forward slashes. */
  file: string;
  message: string;
  /** How to fix it. */
  hint: string;
}

export const FILE_START: Position = { line: 1, column: 1 };

/** A wrong call, or a failure that its user can mend. Entry points print the message, never a stack. */
export class FingerpostError extends Error {
  override name = 'FingerpostError';
}
