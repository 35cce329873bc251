import { FILE_START, type Position } from '../../model/diagnostic.ts';

export type KeyPath = (string | number)[];

export type Positions = Record<string, Position>;

/** One spelling of a key's path, so that `useWhen` and `Use-When` are both found as `use_when`. */
export function positionKey(path: KeyPath): string {
  const snake = (key: string | number): string =>
    String(key)
      .replace(/(?<=[a-z])(?=[A-Z])|[\s-]+/g, '_')
      .toLowerCase();
  return path.map(snake).join('.');
}

/** Where a key stands, or else the nearest key above it. */
export function positionOf(positions: Positions, path: KeyPath): Position {
  for (let length = path.length; length > 0; length--) {
    const key = positionKey(path.slice(0, length));
    if (Object.hasOwn(positions, key)) return positions[key] as Position;
  }
  return FILE_START;
}
