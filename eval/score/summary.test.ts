import { expect, test } from 'vitest';
import { questionSchema } from '../../src/model/questions.ts';
import { mapOf } from '../../src/testing/fixtures.ts';
import { shortestWalk } from '../path-length.ts';
import { mark } from './mark.ts';
import { pairedDifferences, summarise } from './summary.ts';

const TODAY = '2026-01-01';
const fillers = Array.from({ length: 30 }, (_, index) => `a/deep/${index}`);
const map = await mapOf({
  ...Object.fromEntries(['a/one', 'a/two', ...fillers].map((id) => [`${id}.md`, `# ${id}\n\nText.`])),
  'rates/index.md': '---\nconditions: {grade: {values: {g1: [intern]}}}\n---\n',
  'rates/g1.md': '---\napplies_to: {grade: g1}\n---\nText.',
});

const questionOf = (labels) => ({ id: 'q', line: 1, ...questionSchema.parse({ question: '?', ...labels }) });
const marked = (labels, ids, outcome?) =>
  mark(map, questionOf(labels), { ids, outcome, route: ['how'], seconds: 0 }, TODAY);
const rates = async (labels, ids) => {
  const { top1, top8, top10, reached, misses } = summarise([await marked(labels, ids)]);
  return [top1, top8, top10, reached, misses.length];
};

test.each([
  ['first', { gold: ['a/one'] }, ['a/one'], [1, 1, 1, 1, 0]],
  ['ninth', { gold: ['a/one'] }, [...fillers.slice(0, 8), 'a/one'], [0, 0, 1, 0, 1]],
  ['eleventh', { gold: ['a/one'] }, [...fillers.slice(0, 10), 'a/one'], [0, 0, 0, 0, 1]],
  ['any of two', { gold: ['a/one', 'a/two'] }, ['a/two'], [1, 1, 1, 1, 0]],
  ['one of two that are needed', { gold: ['a/one', 'a/two'], needs: 'all' }, ['a/two'], [0, 0, 0, 0, 1]],
  ['both that are needed', { gold: ['a/one', 'a/two'], needs: 'all' }, ['a/two', 'a/one'], [0, 1, 1, 1, 0]],
  ['an accepted alternative', { gold: ['a/one'], also: { 'a/one': ['a/two'] } }, ['a/two'], [1, 1, 1, 1, 0]],
  ['the table of a row', { gold: ['rates/g1'] }, ['rates'], [0, 0, 0, 1, 1]],
  ['the area of an ordinary document', { gold: ['a/one'] }, ['a'], [0, 0, 0, 0, 1]],
])('%s', async (_, labels, ids, expected) => {
  expect(await rates(labels, ids)).toEqual(expected);
});

test('questions with no answer are in no rate, and a match on one is a miss', async () => {
  const summary = summarise([
    await marked({ gold: ['a/one'] }, ['a/two'], 'match'),
    await marked({ gold: ['a/one'] }, ['a/one'], 'ambiguous'),
    await marked({ gold: [] }, ['a/one'], 'match'),
    await marked({ gold: [] }, ['a/one'], 'none'),
  ]);
  expect(summary).toMatchObject({ n: 2, top1: 0.5, unanswerable: 2, declined: 0.5, matches: { given: 1, wrong: 1 } });
  expect(summary.misses.map(({ wanted, route }) => [wanted, route])).toEqual([
    [[['a/one']], ['how']],
    [[], ['how']],
  ]);
  expect(summarise([await marked({ gold: [] }, [], 'none')])).toMatchObject({ n: 0, top1: null, declined: 1 });
});

test('arms are compared only on the questions that both answered', async () => {
  const [hit, other] = [await marked({ gold: ['a/one'] }, ['a/one']), await marked({ gold: ['a/two'] }, [])];
  const miss = { ...(await marked({ gold: ['a/one'] }, [])), question: hit.question };
  expect(
    pairedDifferences([
      ['x', [other, hit]],
      ['y', [miss]],
    ]),
  ).toMatchObject([{ arms: ['x', 'y'], n: 1, top1: { difference: 1, wins: 1 } }]);
});

test('the lower bound is a start, each table on the way, and a read', async () => {
  const bound = async (gold, ids) => shortestWalk(map, [await marked({ gold: [gold] }, ids)], TODAY);
  expect(await bound('a/one', [])).toEqual({ plainWalk: 3, withShortlist: 3 });
  expect(await bound('a/deep/7', ['a/deep/7'])).toEqual({ plainWalk: 4, withShortlist: 2 });
});
