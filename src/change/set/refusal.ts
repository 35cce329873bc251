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
export function asWrongCall<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new FingerpostError(`${error.message} ${error.hint}`) : error;
  }
}

/** `heir` is absent where this audience may not see the successor. */
export function alreadyReplaced(id: string, heir: string | null | undefined, day: string): Refusal {
  return new Refusal(
    `By ${day}, ${heir ? `"${heir}"` : 'another page'} has replaced "${id}". A new revision of the old text would be in force beside it.`,
    'Revise the document that is in force then.',
  );
}
