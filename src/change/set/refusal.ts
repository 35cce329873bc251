/** A decision that cannot be carried out. Whoever runs the set turns it into a diagnostic at that decision. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly hint: string;

  constructor(message: string, hint: string) {
    super(message);
    this.hint = hint;
  }
}
