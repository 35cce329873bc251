/** What an agent is told. */
export interface Reply {
  text: string;
  /** The step was not taken, and the text says what would work. */
  refused?: true;
}
