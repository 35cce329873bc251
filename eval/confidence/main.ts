// Fits the router's confidence, and shows how it does on each set when that set took no part in the fit.
import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { loadEmbedder } from '../../src/embed/model.ts';
import { today } from '../../src/model/day.ts';
import { judge } from '../../src/query/router/judge.ts';
import type { Ranker } from '../../src/query/router/rank/confidence.ts';
import { COEFFICIENTS } from '../../src/query/router/rank/fitted.ts';
import type { Route, RouteOptions } from '../../src/query/router/result.ts';
import { SIGNS } from '../../src/query/router/result.ts';
import { route } from '../../src/query/router/route.ts';
import { nameSet, openSet, type TestSet } from '../corpus.ts';
import { share } from '../score/statistics.ts';
import { type Example, fitLogistic } from './fit.ts';

const program = new Command('npm run eval:confidence --')
  .description("fit the router's confidence, leaving out one set at a time")
  .argument('<sets...>', 'each "stress", a folder with docs/ and questions.jsonl, or DOCS=QUESTIONS')
  .option('--embeddings', 'also fit for maps with embeddings')
  .option('--write', 'rewrite the coefficients that the router uses, from a fit on all of the sets')
  .parse();
const { embeddings, write } = program.opts<{ embeddings?: true; write?: true }>();

/** A set counts by its questions, up to this many, so that no large one decides. */
const FULL_SET = 200;
const ASKING: Record<Ranker, Partial<RouteOptions>> = {
  words: { wordsOnly: true },
  tokens: {},
  model: { embed: loadEmbedder },
};

interface Trial {
  found: Route;
  isRight: boolean;
  isAnswerable: boolean;
}

async function askAll({ map, questions }: TestSet, ranker: Ranker): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const asked of questions) {
    const { question, as_of: asOf = today(), facts } = asked;
    const found = await route(map, question, { asOf, facts, ...ASKING[ranker] });
    const { wanted, answerable } = await judge(map, asked, [], today());
    trials.push({ found, isRight: wanted.flat().includes(found.results[0]?.id ?? ''), isAnswerable: answerable });
  }
  return trials;
}

function listExamples(trials: Trial[]): Example[] {
  const weight = Math.min(1, FULL_SET / trials.length);
  // Where a fact is asked for, no confidence makes a match.
  return trials.flatMap(({ found: { signs, ask }, isRight }) =>
    signs && !ask ? { signs: SIGNS.map((sign) => signs[sign]), isRight, weight } : [],
  );
}

function describeTrials(trials: Trial[]): string[] {
  const answerable = trials.filter(({ isAnswerable }) => isAnswerable);
  const matches = trials.filter(({ found }) => found.outcome === 'match');
  return [
    share(answerable, ({ isRight }) => isRight),
    share(answerable, ({ found }) => found.outcome === 'match'),
    `${share(matches, ({ isRight }) => isRight)} of ${matches.length}`,
    share(answerable, ({ found }) => found.outcome === 'none'),
  ];
}

const sets: TestSet[] = [];
for (const name of program.args) sets.push(await openSet(name, { embeddings }));

console.log(
  '| Ranked by | Set left out | Top 1 | `match` given | `match` right | `none` given |\n|---|---|---|---|---|---|',
);
for (const ranker of ['tokens', 'words', ...(embeddings ? ['model'] : [])] as Ranker[]) {
  const examples: Example[][] = [];
  for (const set of sets) examples.push(listExamples(await askAll(set, ranker)));
  for (const [at, set] of sets.entries()) {
    COEFFICIENTS[ranker] = fitLogistic(examples.toSpliced(at, 1).flat());
    const cells = [ranker, nameSet(program.args[at] ?? ''), ...describeTrials(await askAll(set, ranker))];
    console.log(`| ${cells.join(' | ')} |`);
  }
  COEFFICIENTS[ranker] = fitLogistic(examples.flat());
}

const lists = Object.entries(COEFFICIENTS).map(([ranker, values]) => `  ${ranker}: [${values.join(', ')}],\n`);
const source = `// Written by \`npm run eval:confidence -- --write\`. Each list is in the order of \`SIGNS\`.
export const COEFFICIENTS = {\n${lists.join('')}};\n`;
if (write) writeFileSync(new URL('../../src/query/router/rank/fitted.ts', import.meta.url), source);
else console.error(source);
