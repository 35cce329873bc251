/** A mark ends a sentence unless it follows an initial (`U.S.`, `e.g.`, `1.`), or a small letter or an amount comes next. */
const END = /(?<=[.!?؟])(?<!(?:^|[\s.(])[\p{LC}\d]\.)\s+(?=[^\p{Ll}\p{Sc}\d\s])|(?<=[。！？])|\n+/u;
const CASUAL_END = /(?<=[.!?؟])\s+|(?<=[。！？])|\n+/;

/** A line break ends a sentence too. `casual` is for typed questions, whose capitals cannot be relied on. */
export function splitSentences(text: string, { casual = false }: { casual?: boolean } = {}): string[] {
  return text.split(casual ? CASUAL_END : END);
}
