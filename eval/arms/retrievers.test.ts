import { expect, test } from 'vitest';
import { mapOf } from '../../src/testing/fixtures.ts';
import { Journal } from '../journal.ts';
import { bm25 } from './bm25.ts';
import { fused, splitPassages } from './dense.ts';
import { listDocuments } from './documents.ts';
import { reranked } from './rerank.ts';
import { retrievalArm } from './retrieve.ts';

const words = (text) => text.toLowerCase().match(/\w+/g) ?? [];
const document = (id, title, text) => ({ id, title, line: '', ancestors: [], sections: [{ heading: '', text }] });
const ranking = (...documents) => ({
  about: '',
  search: async () => documents.map((document) => ({ document, score: 1 })),
});
const idsOf = async (retriever, query = '') =>
  (await retriever.search(query, () => true)).map(({ document }) => document.id);
const [a, b, c] = [
  document('a', 'Boots', 'steel cap'),
  document('b', 'Kit', 'boots gloves'),
  document('c', 'Pay', 'last day'),
];

test('BM25F gives the scores of its formula', async () => {
  const hits = await bm25([a, b, c], words).search('boots', () => true);
  const rarity = Math.log(1 + 1.5 / 2.5);
  expect(hits).toEqual([
    { document: a, score: expect.closeTo((rarity * 3) / (2 + 3)) },
    { document: b, score: expect.closeTo((rarity * 1) / (2 + 1)) },
  ]);
});

test('fusion favours what both lists hold', async () => {
  expect(await idsOf(fused(ranking(a, b), ranking(c, b)))).toEqual(['b', 'a', 'c']);
});

test("the cross-encoder's order replaces the first, and no pair is scored twice", async () => {
  const scored = [];
  const encoder = { name: 'length', score: async (_, passage) => -(scored.push(passage) && passage.length) };
  const retriever = reranked(ranking(a, b), encoder, new Journal());
  expect([await idsOf(retriever), await idsOf(retriever)]).toEqual([
    ['b', 'a'],
    ['b', 'a'],
  ]);
  expect(scored).toEqual(['Boots', 'Kit']);
});

test('passages cover every word of a long page, and each has its title', () => {
  const all = Array.from({ length: 501 }, (_, index) => `w${index}`);
  const passages = splitPassages(document('long', 'Long', all.join(' ')));
  expect(passages.every((passage) => passage.startsWith('Long.'))).toBe(true);
  expect(new Set(passages.flatMap(words))).toEqual(new Set(['long', ...all]));
});

test('a retriever prefers the newest of equal revisions, and filters by a date that it is given', async () => {
  const map = await mapOf({
    'pay/a.md': '---\ntitle: Bonus\neffective: 2020-01-01\n---\nIt is 10.',
    'pay/b.md': '---\ntitle: Bonus\neffective: 2022-01-01\nsupersedes: pay/a\n---\nIt is 20.',
  });
  const arm = retrievalArm(bm25(await listDocuments(map), words));
  expect((await arm.attempt({ question: 'bonus' })).ids).toEqual(['pay/b', 'pay/a']);
  expect((await arm.attempt({ question: 'bonus', asOf: '2021-05-05' })).ids).toEqual(['pay/a']);
});
