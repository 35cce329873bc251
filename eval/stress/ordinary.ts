import type { Random } from '../random.ts';
import { FAMILIES } from './families.ts';
import { ABSENT_THINGS, AREAS, OFF_TOPIC, RULES, SITES, TASKS, type Task } from './subjects.ts';
import { capital, type Draft, type Files, fill, page, slug } from './writing.ts';

export interface Ordinary {
  id: string;
  thing: string;
  task: Task;
  site?: string;
}

const STEPS = [
  'Fill in the form on the service desk and name the {}.',
  'Give your staff number and the reference printed on the {}.',
  'Tell the person who looks after the {} in your team.',
  'Attach any earlier correspondence about the {}.',
  'Wait for the confirmation, and check that it describes the right {}.',
  'Say by which date the matter of the {} has to be settled.',
];

/** Pages on one task with one thing, spread evenly over the areas, and the pages of the areas themselves. */
export function writeOrdinary(files: Files, random: Random, areaCount: number, count: number): Ordinary[] {
  const areas = AREAS.slice(0, areaCount);
  const things = areas.flatMap((area) => area.things.map((thing) => ({ folder: `${area.id}/${slug(thing)}`, thing })));
  const pairs = random.shuffled(TASKS).flatMap((task) => things.map((entry) => ({ ...entry, task })));
  const documents: Ordinary[] = [];
  for (let round = 0; documents.length < count; round++) {
    const site = siteName(round);
    for (const { folder, thing, task } of pairs.slice(0, count - documents.length)) {
      documents.push({ id: `${folder}/${task.name}${site ? `-${slug(site)}` : ''}`, thing, task, site });
    }
  }
  for (const document of documents) files.set(`${document.id}.md`, write(document, random));
  for (const { folder, thing } of things) {
    const meta = { title: capital(thing), use_when: fill('getting, keeping or giving up a {}', thing) };
    files.set(`${folder}/index.md`, page(meta, `Each page here covers one thing to do with the ${thing}.`));
  }
  for (const { id, title, things: own } of areas) {
    const tables = FAMILIES.filter(({ area }) => area === id).map(({ line }) => line);
    const use_when = [...tables, ...(RULES[id] ? [RULES[id].join(', ')] : []), own.join(', ')];
    files.set(
      `${id}/index.md`,
      page({ title, owner: `${title} team`, use_when }, `The ${title} team keeps these pages.`),
    );
  }
  return documents;
}

function siteName(round: number): string | undefined {
  if (round === 0) return undefined;
  const lap = Math.floor((round - 1) / SITES.length);
  return `${SITES[(round - 1) % SITES.length]}${lap > 0 ? ` ${lap + 1}` : ''}`;
}

function write({ thing, task, site }: Ordinary, random: Random): string {
  const where = site ? ` at ${site}` : '';
  const steps = random.shuffled(STEPS).slice(0, random.between(2, 4));
  return page(
    { title: fill(task.title, thing) + where, use_when: `${thing}${where}: ${task.line}` },
    `Use this page for the ${thing}${where} in this case: ${task.line}.`,
    '## Steps',
    steps.map((step, index) => `${index + 1}. ${fill(step, thing)}`).join('\n'),
    `The desk replies within ${random.between(2, 15)} working days, on extension ${random.between(3000, 8999)}.`,
  );
}

export function askOrdinary({ id, thing, task, site }: Ordinary, random: Random): Draft {
  return { question: (site ? `I am at ${site}. ` : '') + fill(random.pick(task.questions), thing), gold: [id] };
}

/** Half are about something else altogether. Half are worded like real questions, about a thing that is not there. */
export function askUnanswerable(random: Random): Draft[] {
  const near = ABSENT_THINGS.flatMap((thing) => TASKS.map((task) => fill(random.pick(task.questions), thing)));
  return [...OFF_TOPIC, ...random.shuffled(near).slice(0, OFF_TOPIC.length)].map((question) => ({
    question,
    gold: [],
  }));
}
