/**
 * What one stage worked out in the last run, as plain data, under keys that name all that each result depends on.
 * Whatever this run neither gets nor sets is dropped.
 */
export interface Shelf<Value> {
  get(key: string): Value | undefined;
  set(key: string, value: Value): unknown;
}

/** Opens a stage's shelf. What lies on one shelf is kept whole or not at all. */
export type Shelves = <Value>(stage: string) => Shelf<Value>;

/** The result of the last run, or else of `work`. Without a shelf, no key is made. */
export function recall<Value>(shelf: Shelf<Value> | undefined, makeKey: () => string, work: () => Value): Value {
  if (!shelf) return work();
  const key = makeKey();
  const known = shelf.get(key);
  if (known !== undefined) return known;
  const value = work();
  shelf.set(key, value);
  return value;
}
