import { expect, test } from 'vitest';
import { parseQuestions } from '../../src/corpus/questions.ts';
import { BEHAVIOUR_FILES } from '../behaviour/scenarios.ts';
import { buildFiles } from '../corpus.ts';
import { evaluate } from '../evaluate.ts';

test('the arms with embeddings find a page that shares no word with the question, and the others do not', async () => {
  const map = await buildFiles(new Map(Object.entries(BEHAVIOUR_FILES)), { embeddings: true });
  const { questions } = parseQuestions(
    'q.yaml',
    '- {question: Emergency evacuation practice schedule?, gold: [vessels/drills]}',
  );
  const { arms } = await evaluate(map, questions, { arms: ['route', 'route-lexical', 'bm25', 'dense', 'hybrid'] });
  expect(Object.values(arms).map(({ top1 }) => top1)).toEqual([1, 0, 0, 1, 1]);
  expect(arms.route.about).toContain('all-MiniLM-L6-v2');
  expect(arms['route-lexical'].about).toContain('with no model');
});
