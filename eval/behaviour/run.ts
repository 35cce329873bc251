import { join } from 'node:path';
import type { Progress } from '../../src/build/prepare.ts';
import { today } from '../../src/model/day.ts';
import { questionSchema } from '../../src/model/questions.ts';
import type { Spending } from '../agents/spending.ts';
import { ARMS } from '../arms/registry.ts';
import { buildFiles } from '../corpus.ts';
import { Journal } from '../journal.ts';
import type { ArmName, EvalOptions } from '../options.ts';
import { openParts } from '../parts.ts';
import { type ArmReport, REPORT_VERSION } from '../report/report.ts';
import type { Grid } from '../report/tables.ts';
import { runArm } from '../run.ts';
import type { Timed } from '../score/mark.ts';
import { CHECKS, type Conduct, judgeConduct } from './checks.ts';
import { BEHAVIOUR_FILES, SCENARIOS, type Scenario } from './scenarios.ts';

interface ArmBehaviour extends Pick<ArmReport, 'about' | 'unfinished'> {
  scenarios: { name: string; conduct: Conduct; route: string[]; answer: string }[];
}

export interface Behaviour {
  version: number;
  arms: Record<string, ArmBehaviour>;
}

/** Puts each scenario to the arms that walk. */
export async function runBehaviour(options: EvalOptions, spending: Spending, progress: Progress): Promise<Behaviour> {
  const map = await buildFiles(new Map(Object.entries(BEHAVIOUR_FILES)));
  const parts = openParts(map, options, spending, progress);
  const journal = new Journal<Timed>(options.out && join(options.out, 'journal.jsonl'));
  const questions = SCENARIOS.map(({ name, question, answer }, line) => ({
    ...questionSchema.parse({ question, gold: answer ? [answer.id] : [] }),
    id: name,
    line,
  }));
  const chosen = (options.arms ?? []).filter((name) => ARMS[name].converses && !ARMS[name].rival);
  const arms: Behaviour['arms'] = {};
  for (const name of chosen.length > 0 ? chosen : (['walk', 'walk-plain'] satisfies ArmName[])) {
    const arm = await ARMS[name].open(parts);
    const { marked, unfinished } = await runArm(name, arm, questions, { map, today: today(), journal, progress });
    const scenarios = marked.map(({ question, attempt: { route, conversation } }) => {
      const { calls = [], answer = '' } = conversation ?? {};
      return {
        name: question.id,
        conduct: judgeConduct(SCENARIOS[question.line] as Scenario, calls, answer),
        route,
        answer,
      };
    });
    arms[name] = { about: arm.about, unfinished, scenarios };
  }
  return { version: REPORT_VERSION, arms };
}

export function behaviourGrid({ arms }: Behaviour): Grid {
  const tally = ({ scenarios }: ArmBehaviour, check: keyof Conduct): string => {
    const results = scenarios.flatMap(({ conduct }) => conduct[check] ?? []);
    return `${results.filter(Boolean).length} of ${results.length}`;
  };
  return {
    title: 'Behaviour',
    note: Object.entries(arms)
      .map(([name, { about }]) => `${name}: ${about}.`)
      .join(' '),
    head: ['check', ...Object.keys(arms)],
    rows: CHECKS.map((check) => [check, ...Object.values(arms).map((arm) => tally(arm, check))]),
  };
}
