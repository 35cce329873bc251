import type { Day } from '../../src/model/day.ts';
import { addDays, MONTHS } from '../../src/text/dates.ts';
import type { Random } from '../random.ts';
import { RULES } from './subjects.ts';
import { capital, type Draft, type Files, page, slug } from './writing.ts';

export interface Rule {
  subject: string;
  /** Oldest first. The last is in force. */
  revisions: { id: string; from: Day }[];
}

/** Each rule has four revisions that differ in one figure, and a note that lists their dates. */
export function writeRules(files: Files, random: Random): Rule[] {
  return Object.entries(RULES).flatMap(([area, subjects]) => {
    const use_when = `sums and limits, now and in earlier years: ${subjects.join(', ')}`;
    files.set(
      `${area}/rules/index.md`,
      page({ title: 'Sums and limits', use_when }, 'Each rule has a note of its revisions.'),
    );
    return subjects.map((subject) => writeRule(files, `${area}/rules/${slug(subject)}`, subject, random));
  });
}

function writeRule(files: Files, stem: string, subject: string, random: Random): Rule {
  const revisions = [2017, 2019, 2022, 2024].map((year, index) => ({
    id: `${stem}-r${index + 1}`,
    from: `${year + random.between(0, 1)}-${String(random.between(1, 12)).padStart(2, '0')}-01`,
  }));
  const periods = revisions.map(({ from }, index) => {
    const next = revisions[index + 1];
    return `from ${inWords(from)}${next ? ` until ${inWords(addDays(next.from, -1))}` : ', and is the current one'}`;
  });
  revisions.forEach(({ id, from }, index) => {
    const meta = { title: capital(subject), use_when: `how much the ${subject} is`, effective: from };
    files.set(
      `${id}.md`,
      page(
        { ...meta, supersedes: revisions[index - 1]?.id },
        `Revision ${index + 1}, effective ${inWords(from)}.`,
        `The ${subject} is EUR ${random.between(20, 900)}.${random.between(1, 9)}5. It is the same at every site.`,
      ),
    );
  });
  files.set(
    `${stem}-history.md`,
    page(
      { title: `Revision note: ${subject}`, use_when: `when the ${subject} was revised` },
      periods.map((period, index) => `- Revision ${index + 1} applies ${period}.`).join('\n'),
    ),
  );
  return { subject, revisions };
}

function monthName(day: Day): string {
  return `${capital(MONTHS[Number(day.slice(5, 7)) - 1] ?? '')} ${day.slice(0, 4)}`;
}

function inWords(day: Day): string {
  return `${Number(day.slice(8))} ${monthName(day)}`;
}

/** Asks about a day on which the rule stood two revisions back. The date is in the question's own words. */
export function askTwoBack({ subject, revisions }: Rule, random: Random): Draft {
  const [wanted, next] = revisions.slice(-3);
  if (!wanted || !next) throw new Error(`The ${subject} has too few revisions.`);
  const days = (Date.parse(next.from) - Date.parse(wanted.from)) / 86_400_000;
  const day = addDays(wanted.from, random.between(0, days - 1));
  const question = random.pick([
    `What was the ${subject} in ${monthName(day)}?`,
    `How much was the ${subject} as of ${day}?`,
    `I am checking a claim made on ${inWords(day)}. Which ${subject} applied?`,
    `Back in ${monthName(day)}, what did the ${subject} come to?`,
  ]);
  return { question, gold: [wanted.id], as_of: day };
}

export function askCurrent({ subject, revisions }: Rule, random: Random): Draft {
  const question = random.pick([
    `What is the ${subject}?`,
    `How much is the ${subject} these days?`,
    `What is the current ${subject}?`,
  ]);
  return { question, gold: revisions.slice(-1).map(({ id }) => id) };
}
