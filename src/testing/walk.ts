import type { Arguments } from '../query/walk/arguments.ts';
import type { Reply } from '../query/walk/reply.ts';
import type { ToolName } from '../query/walk/step.ts';
import type { Walker } from '../query/walk/walker.ts';
import type { Files } from './fixtures.ts';

/** A page with front matter, whose values are written as JSON. */
export function page(keys: object, body = 'Some text.'): string {
  const lines = Object.entries(keys).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return `---\n${lines.join('\n')}\n---\n\n${body}\n`;
}

export const HANDBOOK: Files = {
  'fingerpost.yaml': 'title: Handbook\nurl: https://handbook.example.com/\n',
  'people/index.md': page(
    { title: 'People', use_when: 'leave, remote work or stipends' },
    'The terms of working here.',
  ),
  'people/leave.md': page(
    { title: 'Annual leave', use_when: 'You want to book a holiday', aliases: ['holiday'] },
    'You get 25 days. See [mileage](../travel/mileage.md).\n\n## Carrying over\n\nFive days carry over.\n\n## Examples\n\nA week in May.',
  ),
  'people/remote-2024.md': page(
    { title: 'Remote work', use_when: 'You work from home', effective: '2024-03-01' },
    'Two days at home.',
  ),
  'people/remote.md': page(
    { title: 'Remote work', use_when: 'You work from home', effective: '2026-04-01', supersedes: 'people/remote-2024' },
    'Three days at home.',
  ),
  'people/stipend/index.md': page({
    title: 'Stipends',
    use_when: 'You want the equipment stipend',
    conditions: { country: { ask: 'Which country employs you?', values: { ca: ['Canada'], pt: ['Portugal'] } } },
  }),
  'people/stipend/ca.md': page(
    { title: 'Canadian stipend', use_when: 'Equipment in Canada', applies_to: { country: 'ca' } },
    '900 dollars.',
  ),
  'people/stipend/pt.md': page(
    { title: 'Portuguese stipend', use_when: 'Equipment in Portugal', applies_to: { country: 'pt' } },
    '500 euros.',
  ),
  'travel/index.md': page({ title: 'Travel', use_when: 'trips, driving or visas' }),
  'travel/mileage.md': page(
    { title: 'Mileage', use_when: 'You drove your own car' },
    'We pay 45p a mile. Tolls are refunded.',
  ),
  'travel/visas.md': page({ title: 'Visas', use_when: 'You need a visa' }, 'Ask the consulate.'),
};

export function handleIn(text: string): string {
  return /^walk: (\S+)$/.exec(text.split('\n')[0] ?? '')?.[1] ?? '';
}

export interface TestWalk {
  walk: string;
  first: string;
  step(tool: ToolName, args?: Arguments): Promise<Reply>;
  /** The text of a step that must not be refused. */
  text(tool: ToolName, args?: Arguments): Promise<string>;
  /** Every page of a reply, by following the call that each ends with. */
  pages(tool: ToolName, args?: Arguments): Promise<string[]>;
}

export async function begin(walker: Walker, start: Arguments = {}): Promise<TestWalk> {
  const first = (await walker.start({ as_of: '2026-06-01', ...start })).text;
  const walk = handleIn(first);
  const step: TestWalk['step'] = (tool, args) => walker.step(tool, { walk, why: 'a test', ...args });
  const text: TestWalk['text'] = async (tool, args) => {
    const reply = await step(tool, args);
    if (reply.refused) throw new Error(reply.text);
    return reply.text;
  };
  const pages: TestWalk['pages'] = async (tool, args) => {
    const all = [await text(tool, args)];
    for (;;) {
      const [, name, json] =
        /(?:^More|\. Next): map_(\w+) (\{.*"page":\d+\})$/.exec(all.at(-1)?.split('\n').at(-1) ?? '') ?? [];
      if (!json) return all;
      all.push(await text(name as ToolName, JSON.parse(json)));
    }
  };
  return { walk, first, step, text, pages };
}
