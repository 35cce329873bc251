import { expect, test } from 'vitest';
import { checkCorpus } from '../../src/check/check.ts';
import { wordKey } from '../../src/model/cells.ts';
import { inForce } from '../../src/model/period.ts';
import { corpusOf } from '../../src/testing/fixtures.ts';
import { splitWords } from '../../src/text/words.ts';
import { FAMILIES } from './families.ts';
import { generateStress } from './generate.ts';

const { files, questions } = generateStress();
const corpus = corpusOf(Object.fromEntries(files));
const ofKind = (...kinds) => questions.filter(({ id }) => kinds.includes(id.split('/')[0]));
const documentsIn = (made) => [...made.keys()].filter((path) => /(?<!index)\.md$/.test(path));

test('it has 1,126 documents, five tables of 64 rows, and 700 questions', () => {
  const nodes = [...corpus.nodes.values()];
  expect(nodes.filter(({ kind }) => kind === 'document')).toHaveLength(1126);
  expect(nodes.flatMap(({ families }) => families).map(({ members, gaps }) => [members.length, gaps])).toEqual(
    Array(5).fill([64, []]),
  );
  expect(questions).toHaveLength(700);
  expect(questions.flatMap(({ gold }) => gold).filter((id) => !corpus.nodes.has(id))).toEqual([]);
});

test('it passes its own check', async () => {
  expect((await checkCorpus(corpus)).filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('the seed alone decides it', () => {
  expect(generateStress()).toEqual({ files, questions });
  expect(generateStress({ seed: 2 }).questions).not.toEqual(questions);
});

test('it scales to 30 areas and 10,000 documents, and names its bounds', () => {
  const paths = documentsIn(generateStress({ areas: 30, documents: 10_000 }).files);
  expect(paths).toHaveLength(10_000);
  expect(new Set(paths.map((path) => path.split('/')[0])).size).toBe(30);
  expect(() => generateStress({ areas: 31 })).toThrow('from 5 to 30 areas');
  expect(() => generateStress({ documents: 100 })).toThrow('documents, not 100');
});

test("a question in a person's words shares no word that tells its row from the others", () => {
  const words = new Map([...files].map(([path, text]) => [path, new Set(splitWords(text))]));
  const wordsOf = (id) => words.get(`${id}.md`);
  for (const { question, gold } of ofKind('declared', 'undeclared')) {
    const [family] = corpus.nodes.get(corpus.nodes.get(gold[0]).parent).families;
    const shared = splitWords(question).filter((word) => wordsOf(gold[0]).has(word));
    const telling = shared.filter((word) => !family.members.every(({ id }) => wordsOf(id).has(word)));
    expect(telling, question).toEqual([]);
  }
});

test('an undeclared paraphrase holds no declared word of its axis', () => {
  for (const { values } of FAMILIES.flatMap(({ axes }) => axes)) {
    const declared = values.flatMap(({ words = [] }) => words);
    for (const phrase of values.flatMap(({ undeclared }) => undeclared)) {
      expect(
        declared.filter((word) => ` ${wordKey(phrase)} `.includes(` ${wordKey(word)} `)),
        phrase,
      ).toEqual([]);
    }
  }
});

test('a two-back question says its year, and its gold was in force then and has two successors', () => {
  for (const { question, gold, as_of } of ofKind('two-back')) {
    const { period, chain } = corpus.nodes.get(gold[0]);
    expect(question).toContain(as_of.slice(0, 4));
    expect(inForce(period, as_of)).toBe(true);
    expect(chain.revisions.at(-3).id).toBe(gold[0]);
  }
});
