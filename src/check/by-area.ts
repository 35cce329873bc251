import { findMarks } from '../corpus/marks.ts';
import type { Corpus, MapNode } from '../model/corpus.ts';
import { loadVocabulary, type Rarities } from './words/vocabulary.ts';

/**
 * Runs a rule on each area that a change can have reached, and takes the others' results from the last run. `work`
 * may read the area, what lies above and beneath it, and the vocabulary. It returns plain data.
 */
export async function checkAreas<Result>(
  corpus: Corpus,
  rule: string,
  areas: MapNode[],
  work: (area: MapNode) => Result | Promise<Result>,
): Promise<Result[]> {
  const vocabulary = await loadVocabulary(corpus);
  const shelf = vocabulary.openShelf<{ result: Result; rarities: Rarities }>();
  const results: Result[] = [];
  for (const area of areas) {
    const key = shelf ? `${rule} ${findMarks(corpus).lineage(area)} ${findMarks(corpus).branch(area)}` : '';
    let found = shelf?.get(key);
    if (!found || !vocabulary.stillHas(found.rarities)) {
      found = await vocabulary.watchRarities(() => work(area));
      shelf?.set(key, found);
    }
    results.push(found.result);
  }
  return results;
}
