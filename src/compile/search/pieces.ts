import { ByteReader, KEY_SPACE, KEYS, varintBytes } from '../../model/search-layout.ts';

/** A new page renews one piece of each of its words, and not the whole list of a common one. */
const PIECE_BYTES = 3 * 1024;
/** Each is one more request for a question with that word. */
const MOST_PIECES = 8;

/**
 * Files a term, as `Postings` wrote it, in pieces that each hold an equal range of keys. A piece is: how many pieces
 * the term has, the length of its part of the list, that part, and the places of those entries.
 */
export function* cutPieces(term: string, list: Uint8Array, places: Uint8Array): Iterable<[string, Uint8Array[]]> {
  const count = Math.min(
    MOST_PIECES,
    2 ** Math.ceil(Math.log2(Math.ceil((list.length + places.length) / PIECE_BYTES))),
  );
  if (count <= 1) {
    yield [term, [varintBytes(1, list.length), list, places]];
    return;
  }
  const reader = new ByteReader(list);
  let [key, placesEnd] = [0, 0];
  for (let piece = 0; piece < count; piece++) {
    const end = piece === count - 1 ? Infinity : ((piece + 1) * KEY_SPACE) / count;
    const placesStart = placesEnd;
    // The first step of a piece is written again, as the step from zero.
    let first: { step: Uint8Array; end: number } | undefined;
    while (!reader.done) {
      const start = reader.at;
      const step = reader.varint();
      if (key + (step >> 1) >= end) {
        reader.at = start;
        break;
      }
      first ??= { step: varintBytes(key * 2 + step), end: reader.at };
      key += step >> 1;
      skipCounts(reader, step % 2 === 1);
      placesEnd = places.indexOf(0, placesEnd) + 1;
    }
    const parts = first ? [first.step, list.subarray(first.end, reader.at)] : [];
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    yield [KEYS.piece(term, piece), [varintBytes(count, length), ...parts, places.subarray(placesStart, placesEnd)]];
  }
}

function skipCounts(reader: ByteReader, hasOthers: boolean): void {
  reader.varint();
  for (let others = hasOthers ? reader.varint() : 0; others > 0; others &= others - 1) {
    reader.varint();
    reader.byte();
  }
}
