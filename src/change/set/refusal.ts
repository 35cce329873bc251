import { FingerpostError } from '../../model/diagnostic.ts';

/** A decision that cannot be carried out. Whoever runs the set turns it into a diagnostic at that decision. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly hint: string;

  constructor(message: string, hint: string) {
    super(message);
    this.hint = hint;
  }
}

/** For a command that makes one decision from its arguments: to refuse that decision is to refuse the call. */
export function refuseAsUsageError<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new FingerpostError(`${error.message} ${error.hint}`) : error;
  }
}
