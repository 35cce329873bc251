import type { Progress } from '../src/build/prepare.ts';
import type { Day } from '../src/model/day.ts';
import { FingerpostError } from '../src/model/diagnostic.ts';
import type { Question } from '../src/model/questions.ts';
import type { PublishedMap } from '../src/query/map.ts';
import { CapReached } from './agents/spending.ts';
import type { Arm, Asked } from './arm.ts';
import type { Journal } from './journal.ts';
import type { ArmReport } from './report/report.ts';
import { type Marked, mark, type Timed } from './score/mark.ts';

/** One failure may be the question's. This many in a row are the endpoint's. */
const FAILURES_IN_A_ROW = 3;

export interface RunOptions {
  map: PublishedMap;
  today: Day;
  hideDates?: boolean;
  journal: Journal<Timed>;
  progress: Progress;
}

export interface Run {
  marked: Marked[];
  unfinished?: ArmReport['unfinished'];
}

/** Puts each question to one arm. A conversation that fails is left for the next run, and never scored as wrong. */
export async function runArm(name: string, arm: Arm, questions: Question[], options: RunOptions): Promise<Run> {
  const { map, today, hideDates, journal, progress } = options;
  const marked: Marked[] = [];
  let [failures, why, stopped] = [0, '', false];
  for (const [index, question] of questions.entries()) {
    progress(`${name}: question ${index + 1} of ${questions.length}`);
    const asOf = hideDates ? undefined : question.as_of;
    const asked = { question: question.question, facts: question.facts, today, asOf, trueDay: question.as_of ?? today };
    if (!arm.identity) {
      marked.push(await mark(map, question, await timed(arm, asked), today));
      continue;
    }
    // The day of the run is no part of the key, or a run could not resume after midnight; the gold on that day is.
    const { wanted } = (await mark(map, question, { ids: [], route: [], seconds: 0 }, today)).verdict;
    const inputs = [map.manifest.build, name, arm.identity, asked.question, asOf, wanted];
    try {
      // A run that has stopped still reports the later questions that the journal holds.
      const attempt = stopped ? journal.recall(inputs) : await journal.once(inputs, () => timed(arm, asked));
      if (attempt) marked.push(await mark(map, question, attempt, today));
      failures = 0;
    } catch (error) {
      if (error instanceof FingerpostError || !(error instanceof Error)) throw error;
      why = error instanceof CapReached ? error.message : `${question.id} failed: ${error.message.replace(/\.$/, '')}`;
      stopped = error instanceof CapReached || ++failures >= FAILURES_IN_A_ROW;
    }
  }
  const left = questions.length - marked.length;
  return { marked, ...(left > 0 && { unfinished: { questions: left, why } }) };
}

async function timed(arm: Arm, asked: Asked): Promise<Timed> {
  const started = performance.now();
  const attempt = await arm.attempt(asked);
  return { ...attempt, seconds: (performance.now() - started) / 1000 };
}
