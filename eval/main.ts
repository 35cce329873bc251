import { basename, join, resolve } from 'node:path';
import { Command, CommanderError } from 'commander';
import type { Progress } from '../src/build/prepare.ts';
import { writeFiles } from '../src/emit/files.ts';
import { FingerpostError } from '../src/model/diagnostic.ts';
import { Spending } from './agents/spending.ts';
import { behaviourGrid, runBehaviour } from './behaviour/run.ts';
import { folderSet, stressSet, writeStress } from './corpus.ts';
import { chooseArms, describeUnfinished, evaluate } from './evaluate.ts';
import { type ArmName, addEvalOptions, type EvalOptions, wholeOption } from './options.ts';
import { gridText, reportText } from './report/text.ts';
import { reportJson, writeReport } from './report/write.ts';
import { generateStress, type StressOptions } from './stress/generate.ts';

interface Options extends EvalOptions, StressOptions {
  embeddings?: boolean;
  write?: string;
}

const PROGRESS_MS = 5000;

let reported = performance.now();
const progress: Progress = (message) => {
  if (performance.now() - reported < PROGRESS_MS) return;
  reported = performance.now();
  console.error(message);
};

async function runSet(set: string, options: Options, spending: Spending): Promise<string | undefined> {
  const out = options.out && join(options.out, basename(resolve(set)));
  if (set === 'behaviour') {
    const behaviour = await runBehaviour({ ...options, out }, spending, progress);
    console.log(options.json ? JSON.stringify(behaviour) : `${gridText(behaviourGrid(behaviour))}\n`);
    if (out) writeFiles(out, [['behaviour.json', reportJson(behaviour)]]);
    return describeUnfinished(behaviour);
  }
  const stress = set === 'stress';
  const building = { ...options, progress };
  const { map, questions } = await (stress ? stressSet(generateStress(options), building) : folderSet(set, building));
  const always: ArmName[] = ['route', 'bm25'];
  if (stress) always.push('bm25-dated');
  if (options.embeddings) always.push('route-lexical', 'hybrid');
  // The stress questions say their dates, and finding them there is part of the test.
  const settings = { ...options, out, arms: chooseArms(options, always), hideDates: stress };
  const report = await evaluate(map, questions, settings, progress, spending);
  console.log(options.json ? JSON.stringify(report) : reportText(report, options.misses ?? 0));
  if (out) console.error(`Wrote ${await writeReport(report, out)}`);
  return describeUnfinished(report);
}

async function main(sets: string[], options: Options): Promise<void> {
  if (options.write) return writeStress(generateStress(options), options.write);
  const spending = new Spending(options);
  const unfinished: string[] = [];
  for (const set of sets) unfinished.push((await runSet(set, options, spending)) ?? '');
  if (unfinished.some(Boolean)) throw new FingerpostError(unfinished.filter(Boolean).join('\n'));
}

const program = new Command('npm run eval --')
  .description('Builds test sets in memory and runs the arms on them. With --json, each report is one line.')
  .argument('[sets...]', '"stress", "behaviour", or a folder with docs/ and questions.jsonl', ['stress'])
  .option('--embeddings', 'build with vectors, and also run route-lexical and hybrid')
  .option('--areas <count>', 'of the stress corpus, which also follows --seed (default: 10)', wholeOption(1))
  .option('--documents <count>', 'of the stress corpus (default: 1126)', wholeOption(1))
  .option('--write <dir>', 'write the stress corpus and its questions there, and run nothing')
  .exitOverride();

try {
  await addEvalOptions(program).action(main).parseAsync();
} catch (error) {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (!(error instanceof CommanderError)) console.error(error instanceof FingerpostError ? error.message : error);
}
