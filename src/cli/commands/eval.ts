import type { Command } from 'commander';
import { addEvalOptions, DEFAULTS, type EvalOptions } from '../../../eval/options.ts';
import { FingerpostError } from '../../model/diagnostic.ts';
import { dayOption } from '../options.ts';
import { withProgress } from '../progress.ts';

export function register(command: Command): void {
  command
    .description('Score the router on your own questions, beside retrieval or a model that walks')
    .argument('<map>', 'a built folder, or its URL')
    .requiredOption('--questions <file>', 'questions and their gold ids, as YAML or JSON Lines')
    .option('--as-of <date>', 'the day on which a question with no as_of is asked (default: today)', dayOption)
    .option('--hide-dates', "use as_of only to score, so that an arm must read the date in the question's words");
  addEvalOptions(command).action(run);
}

async function run(location: string, options: EvalOptions & { questions: string }): Promise<void> {
  const { openLocation } = await import('../../../mcp/node/maps/location.ts');
  const { problemsText, readQuestions } = await import('../../../eval/questions.ts');
  const { evaluate, describeUnfinished } = await import('../../../eval/evaluate.ts');
  const { reportText } = await import('../../../eval/report/text.ts');
  const { reportJson, writeReport } = await import('../../../eval/report/write.ts');
  const map = await openLocation(location);
  const { questions, problems } = await readQuestions(options.questions, map);
  process.stderr.write(problemsText(problems));
  if (problems.some(({ severity }) => severity === 'error')) {
    process.exitCode = 1;
    return;
  }
  const report = await withProgress((progress) => evaluate(map, questions, options, progress));
  process.stdout.write(options.json ? reportJson(report) : reportText(report, options.misses ?? DEFAULTS.misses));
  if (options.out) console.error(`Wrote ${await writeReport(report, options.out)}, and report.json beside it.`);
  const unfinished = describeUnfinished(report);
  if (unfinished) throw new FingerpostError(unfinished);
}
