import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { corpusOf } from '../../testing/fixtures.ts';
import { loadVocabulary } from './vocabulary.ts';

test('the quick way to terms gives the stems that the router gives', async () => {
  const vocabulary = await loadVocabulary(corpusOf({}));
  const { language } = vocabulary;
  const piece = fc.oneof(
    fc.constantFrom('the', 'Claims', 'claiming', 'W-2', 'U.K.', '1,200', 'v2.0', '경비', ' ', '\n', '. ', ', '),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
      const text = pieces.join('');
      expect(vocabulary.termsOf(text).map((term) => language.stem(vocabulary.wordOf(term)))).toEqual(
        language.terms(text),
      );
    }),
    { seed: 20260301, numRuns: 300 },
  );
  expect(vocabulary.size).toBeGreaterThan(1024);
});
