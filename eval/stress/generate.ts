import { FingerpostError } from '../../src/model/diagnostic.ts';
import { LIMITS } from '../../src/model/limits.ts';
import { type Random, seeded } from '../random.ts';
import { FAMILIES } from './families.ts';
import { askOrdinary, askUnanswerable, type Ordinary, writeOrdinary } from './ordinary.ts';
import { askCurrent, askTwoBack, type Rule, writeRules } from './revisions.ts';
import { AREAS } from './subjects.ts';
import { askByCode, askInWords, CELLS, writeTables } from './tables.ts';
import { type Draft, type Files, page } from './writing.ts';

export interface StressOptions {
  seed?: number;
  areas?: number;
  /** Not counting the areas' own pages. */
  documents?: number;
  tables?: 'folded' | 'flat';
}

export interface Stress {
  /** A content folder. It does not hold the questions. */
  files: Files;
  /** Each id is a kind, a slash and a number. */
  questions: (Draft & { id: string })[];
}

/** A handbook made of look-alikes, and 700 questions on it. The same options give the same bytes. */
export function generateStress({ seed = 1, areas = 10, documents = 1126, tables }: StressOptions = {}): Stress {
  const random = seeded(seed);
  const files: Files = new Map();
  writeTables(files, random);
  const rules = writeRules(files, random);
  const fixed = [...files.keys()].filter((path) => !path.endsWith('/index.md')).length;
  within('areas', areas, FAMILIES.length, AREAS.length);
  within('documents', documents, fixed + areas * 10, LIMITS.documents / 2);
  const ordinary = writeOrdinary(files, random, areas, documents - fixed);
  files.set('index.md', page({ title: 'Stress handbook' }, 'The generated handbook of a company that does not exist.'));
  files.set('fingerpost.yaml', `title: Stress handbook\nlang: en\n${tables ? `tables: ${tables}\n` : ''}`);
  const questions = Object.entries(ask(rules, ordinary, random)).flatMap(([kind, drafts]) =>
    drafts.map((draft, index) => ({ id: `${kind}/${index + 1}`, ...draft })),
  );
  return { files, questions };
}

function within(name: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw new FingerpostError(`The stress corpus takes from ${min} to ${max} ${name}, not ${value}.`);
}

function ask(rules: Rule[], ordinary: Ordinary[], random: Random): Record<string, Draft[]> {
  /** Goes round the items, so that none is asked about twice before all have been once. */
  const some = <T>(items: T[], count: number): T[] => {
    const order = random.shuffled(items);
    return Array.from({ length: count }, (_, index) => order[index % order.length] as T);
  };
  const both = (first: Draft, second: Draft): Draft => ({
    question: `${first.question} And another thing: ${second.question}`,
    gold: [...first.gold, ...second.gold],
    needs: 'all',
  });
  return {
    code: some(CELLS, 140).map((cell) => askByCode(cell, random)),
    declared: some(CELLS, 140).map((cell) => askInWords(cell, random, 0)),
    undeclared: some(CELLS, 100).map((cell, index) => askInWords(cell, random, (index % 3) + 1)),
    'two-back': some(rules, 120).map((rule) => askTwoBack(rule, random)),
    current: some(rules, 40).map((rule) => askCurrent(rule, random)),
    ordinary: some(ordinary, 60).map((document) => askOrdinary(document, random)),
    'two-documents': some(ordinary, 50).map((document, index) =>
      both(
        index % 2 === 0 ? askCurrent(random.pick(rules), random) : askInWords(random.pick(CELLS), random, 0),
        askOrdinary(document, random),
      ),
    ),
    'no-answer': askUnanswerable(random),
  };
}
