const SHORTEST_PART = 4;

/** The ways to cut a word in two, the most even first. A stemmer removes a linking `s` or `en` from the first part. */
export function listCuts(word: string): [string, string][] {
  if (!/^\p{L}{8,30}$/u.test(word)) return [];
  return Array.from({ length: word.length - 2 * SHORTEST_PART + 1 }, (_, index) => index + SHORTEST_PART)
    .sort((a, b) => Math.abs(word.length - 2 * a) - Math.abs(word.length - 2 * b))
    .map((at) => [word.slice(0, at), word.slice(at)]);
}
