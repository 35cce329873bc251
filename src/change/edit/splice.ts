export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Replaces spans that do not overlap. Insertions at one place keep their order. */
export function applySplices(source: string, splices: Splice[]): string {
  let [result, done] = ['', 0];
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += source.slice(done, start) + text;
    done = Math.max(done, end);
  }
  return result + source.slice(done);
}
