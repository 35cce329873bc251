import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Progress } from '../src/build/prepare.ts';
import { today as dayNow } from '../src/model/day.ts';
import { FingerpostError } from '../src/model/diagnostic.ts';
import type { Question } from '../src/model/questions.ts';
import type { PublishedMap } from '../src/query/map.ts';
import { Spending } from './agents/spending.ts';
import type { Arm } from './arm.ts';
import { ARMS } from './arms/registry.ts';
import { Journal } from './journal.ts';
import { type ArmName, DEFAULTS, type EvalOptions } from './options.ts';
import { openParts } from './parts.ts';
import { shortestWalk } from './path-length.ts';
import { seeded } from './random.ts';
import { type ArmReport, REPORT_VERSION, type Report } from './report/report.ts';
import { runArm } from './run.ts';
import type { Marked, Timed } from './score/mark.ts';
import { pairedDifferences, summarise } from './score/summary.ts';

/** The router and its plain rival; with a model, also a walk and its fair rival. */
export function chooseArms({ arms, model, agent }: EvalOptions, always: ArmName[] = ['route', 'bm25']): ArmName[] {
  return arms ?? (model || agent ? [...always, 'walk', 'search'] : always);
}

/** Runs arms on a map. Several evaluations that pass one `spending` share its cap. */
export async function evaluate(
  map: PublishedMap,
  questions: Question[],
  options: EvalOptions,
  progress: Progress = () => {},
  spending: Spending = new Spending(options),
): Promise<Report> {
  const { out, hideDates = false, seed = DEFAULTS.seed, asOf: today = dayNow() } = options;
  const names = chooseArms(options);
  if (!out && names.some((name) => ARMS[name].converses)) {
    throw new FingerpostError(
      'An arm with a model needs --out DIR, where each answer is kept so that a run can resume.',
    );
  }
  if (out) {
    await mkdir(out, { recursive: true }).catch(({ code }: NodeJS.ErrnoException) => {
      throw new FingerpostError(`${out} cannot be the folder for the reports (${code}). Give --out another.`);
    });
  }
  // All are opened before any runs, so that a missing key or package costs nothing.
  const parts = openParts(map, options, spending, progress);
  const opened: [ArmName, Arm][] = [];
  for (const name of names) opened.push([name, await ARMS[name].open(parts)]);

  // Shuffled even when whole, so that a slow arm that stops early has still answered a fair sample.
  const sample = seeded(seed).shuffled(questions).slice(0, options.sample);
  const places = new Map(questions.map((question, place) => [question, place]));
  const journal = new Journal<Timed>(out && join(out, 'journal.jsonl'));
  const runs = new Map<ArmName, Marked[]>();
  const arms: Record<string, ArmReport> = {};
  for (const [name, arm] of opened) {
    const asked = ARMS[name].slow ? sample : questions;
    const { marked, unfinished } = await runArm(name, arm, asked, { map, today, hideDates, journal, progress });
    runs.set(
      name,
      marked.sort((a, b) => (places.get(a.question) ?? 0) - (places.get(b.question) ?? 0)),
    );
    const sampled = asked.length < questions.length ? asked.length : undefined;
    arms[name] = { about: arm.about, rival: ARMS[name].rival, sample: sampled, unfinished, ...summarise(marked) };
  }
  const { title, build, root } = map.manifest;
  return {
    version: REPORT_VERSION,
    map: { title, build, documents: root.documents ?? 0 },
    questions: questions.length,
    today,
    seed,
    datesHidden: hideDates,
    arms,
    differences: pairedDifferences([...runs]),
    lowerBound: await shortestWalk(map, runs.get('route') ?? runs.get('route-lexical') ?? [], today),
  };
}

/** What to tell the user when an arm did not finish. */
export function describeUnfinished({
  arms,
}: {
  arms: Record<string, Pick<ArmReport, 'unfinished'>>;
}): string | undefined {
  const lines = Object.entries(arms).flatMap(([name, { unfinished }]) =>
    unfinished ? `${name} did not finish (${unfinished.questions} left): ${unfinished.why}.` : [],
  );
  return lines.length === 0 ? undefined : [...lines, 'Run the same command again to resume.'].join('\n');
}
