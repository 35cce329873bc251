import { expect, test } from 'vitest';
import { parseQuestions } from './questions.ts';

const WANTED = { id: '007', question: 'Who pays?', gold: ['a/b', 'a/c'], needs: 'all', as_of: '2026-03-01' };
const JSON_LINE = JSON.stringify(WANTED);

test.each([
  ['q.yaml', '- {id: 007, question: Who pays?, gold: [a/b, a/c], needs: all, as_of: 2026-03-01}'],
  [
    'q.yaml',
    'Questions:\n  - ID: 007\n    Question: Who pays?\n    Gold: a/b, a/c\n    needs: ALL\n    asOf: 1 March 2026',
  ],
  [
    'q.yaml',
    '---\nid: 007\nquestion: Who pays?\ngold: [a/b, a/c]\nneeds: all\nas-of: 2026/03/01\nsource: a chat\n---\n',
  ],
  ['q.yaml', JSON_LINE],
  ['q.json', `[\n\t${JSON_LINE}\n]`],
  ['q.jsonl', `\n${JSON_LINE}\n\n`],
  ['q.jsonl', `[\n${JSON_LINE}\n]\n`],
  ['q.jsonl', `${JSON_LINE.replace('{', '{"not":null,"kind":{"a":1},')}`],
])('%s: %j', (file, text) => {
  expect(parseQuestions(file, text)).toMatchObject({ questions: [WANTED], problems: [] });
});

test('an empty gold means that the map has no answer', () => {
  const { questions, problems } = parseQuestions('q.yaml', '- {question: a, gold: []}\n- question: b\n  gold:\n');
  expect([problems, questions.map(({ id, gold, line }) => [id, gold, line])]).toEqual([
    [],
    [
      ['1', [], 1],
      ['2', [], 2],
    ],
  ]);
});

test('questions may stand as YAML documents, one after another', () => {
  const { questions } = parseQuestions('q.yaml', 'question: a\ngold: x\n---\nquestion: b\ngold: y\n');
  expect(questions.map(({ question, line }) => [question, line])).toEqual([
    ['a', 1],
    ['b', 4],
  ]);
});

test.each([
  ['q.yaml', '- question: Refunds: who pays\n  gold: a', 1, 'quotes'],
  ['q.yaml', '- question: a\n  gold: a\n- question: b', 3, 'no `gold`'],
  ['q.yaml', '- question: a\n  gold: a\n  as_of: 03/04/2026', 3, 'ambiguous'],
  ['q.yaml', '- {id: a, question: a, gold: a}\n- {id: a, question: b, gold: b}', 2, 'also on line 1'],
  ['q.yaml', `- {question: ${'long '.repeat(2000)}, gold: a}`, 1, '8 KB'],
  ['q.jsonl', '// exported\n{"question": null, "gold": []}', 2, 'no `question`'],
  ['q.jsonl', `${JSON_LINE}\n{"question": `, 2, 'not JSON'],
])('%s: fault %# is an error at its line', (file, text, line, cause) => {
  expect(parseQuestions(file, text).problems).toMatchObject([
    { severity: 'error', line, message: expect.stringContaining(cause) },
  ]);
});
