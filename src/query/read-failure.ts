import { FingerpostError } from '../model/diagnostic.ts';

/** A published file could not be had. The message names the cause, and never holds a token or the host's own text. */
export class ReadFailure extends FingerpostError {
  override name = 'ReadFailure';
  /** Whether the same request may work a moment later. */
  readonly transient: boolean;

  constructor(message: string, transient = false) {
    super(message);
    this.transient = transient;
  }
}
