import { ByteReader } from '../../model/search-layout.ts';
import type { Language } from '../../text/language.ts';
import { ByteRuns } from './byte-runs.ts';
import { spellingLists } from './look-ups.ts';
import { cutPieces } from './pieces.ts';
import { COMMON, type Lists, listOf, placesOf } from './postings.ts';

const NO_PLACES = new Uint8Array();

/** Joins the lists of a language's segments, which come in the order of their keys, into what the shards hold. */
export function* joinLists(parts: Lists[], language: Language, common: number): Iterable<[string, Uint8Array[]]> {
  const terms = new Map<string, number>();
  const words = new Map<string, number>();
  /** Terms that some page writes as they are. Most words are such, and a number is quicker to file than a text. */
  const bare = new Set<number>();
  const groups: number[] = [];
  const lastKeys: number[] = [];
  const runs = new ByteRuns();
  const addTerm = (name: string): number => {
    terms.set(name, groups.length);
    lastKeys.push(0);
    return groups.push(0) - 1;
  };
  for (const { names, bytes } of parts) {
    const reader = new ByteReader(bytes);
    const read = names.split('\n');
    for (let at = 0; !reader.done; ) {
      const name = read[at++] as string;
      const term = terms.get(name) ?? addTerm(name);
      for (let count = reader.varint(); count > 0; count--) {
        const word = read[at++];
        if (word) words.set(word, term);
        else bare.add(term);
      }
      (groups[term] as number) += reader.varint();
      const [lastKey, listLength, placesLength] = [reader.varint(), reader.varint(), reader.varint()];
      const listEnd = reader.at + listLength;
      // A segment's first step is from zero.
      runs.varint(listOf(term), reader.varint() - (lastKeys[term] as number) * 2);
      runs.append(listOf(term), bytes, reader.at, listEnd);
      reader.at = listEnd + placesLength;
      runs.append(placesOf(term), bytes, listEnd, reader.at);
      lastKeys[term] = lastKey;
    }
  }
  for (const [name, term] of terms) {
    const count = groups[term] as number;
    if (bare.has(term)) words.set(name, term);
    if (count > COMMON && language.isStop(name)) continue;
    yield* cutPieces(name, runs.bytesOf(listOf(term)), count > common ? NO_PLACES : runs.bytesOf(placesOf(term)));
  }
  yield* spellingLists(Array.from(words, ([word, term]) => [word, groups[term] as number]));
}
