import { z } from 'zod';
import { frontMatterSchema } from '../../model/front-matter.ts';

/** The newest version of the change set's format that this Fingerpost writes and reads. */
export const CHANGE_SET_VERSION = 1;

const words = z.string().trim().min(1);
const id = words.describe('The id of a document or area, as it is after the decisions before this one.');
const line = z.union([words, z.array(words).min(1)]).describe('When to come here: text, or a list of clauses.');
const body = z.string().describe('Markdown, without front matter. It is never read as MDX.');
const section = words.describe('A heading, or its anchor.');
const list = z.union([words, z.array(words)]);

/** The other keys have decisions of their own, or are only read. */
export const DECLARABLE = frontMatterSchema.omit({
  title: true,
  use_when: true,
  drafted_line: true,
  description: true,
  author: true,
  alias_audiences: true,
  redirect_from: true,
  reviews: true,
});

function decision<Op extends string, Shape extends z.ZodRawShape>(op: Op, does: string, shape: Shape) {
  const why = words.optional().describe('The reason for this one decision, for the reviewer.');
  return z.strictObject({ op: z.literal(op), ...shape, why }).describe(does);
}

export const decisionSchema = z.discriminatedUnion('op', [
  decision('create', 'Adds a document or an area.', {
    id,
    kind: z.enum(['document', 'area']).optional().describe('A document, unless this says otherwise.'),
    title: words,
    line,
    body: body.optional(),
    keywords: list.optional(),
    owner: list.optional(),
    audience: list.optional(),
  }),
  decision('write', "Replaces a page's body, or the text of one section with its subsections.", {
    id,
    section: section.optional(),
    body,
  }),
  decision('move', 'Gives a document or area a new id, rewrites links to it, and leaves an alias.', {
    id,
    to: words.describe('The whole new id.'),
  }),
  decision('delete', 'Removes a document, or an area that holds no documents.', {
    id,
    to: words.optional().describe('The page that takes over its id, as an alias, and the links to it.'),
  }),
  decision('reword', 'Rewrites a line, a title, or both.', {
    id,
    line: line.optional(),
    title: words.optional(),
    drafted: z.boolean().optional().describe('No person or model wrote the line, so it stays marked as drafted.'),
  }),
  decision('declare', 'Sets keys of front matter. A list is added to, and so are the axes of "conditions".', {
    id,
    section: section.optional().describe('Marks this section with "applies_to", in place of the page.'),
    ...DECLARABLE.shape,
    remove: z.array(DECLARABLE.keyof()).optional().describe('Keys to take out first.'),
  }),
  decision('keep', 'Says that a line is still true of its changed table.', { id }),
  decision('revise', 'Starts a new revision under the same id, and keeps the old text beside it.', {
    id,
    effective: z.iso.date().describe("The new revision's first day."),
    body: body.optional(),
    line: line.optional(),
    title: words.optional(),
  }),
  decision('challenge', 'Marks a section as disputed.', { id, section, note: words }),
  decision('adjudicate', 'Settles a dispute: accept gives verified, reject gives reviewed.', {
    id,
    section,
    verdict: z.enum(['accept', 'reject']),
    note: words.optional(),
  }),
  decision('learn', 'Adds a topic that the page explains.', { id, topic: words }),
  decision('cite', "Adds the id, URL or person that the page's topics come from.", { id, source: words }),
  decision('test', 'Adds a route test.', {
    question: words,
    gold: list.describe('The ids that answer it. An empty list means that the map has no answer.'),
    not: list.optional().describe('Ids that must not outrank the gold.'),
    as_of: z.iso.date().optional(),
    facts: z.record(words, words).optional().describe('What is known of the asker.'),
  }),
]);

export const changeSetSchema = z
  .strictObject({
    version: z.literal(CHANGE_SET_VERSION).default(CHANGE_SET_VERSION),
    why: words.describe("The reason for the change. It becomes the commit's message."),
    build: words.optional().describe('The build of the map that the set was made from.'),
    files: z
      .record(z.string(), words)
      .optional()
      .describe('Each file that the set relies on, with its hash at the time. `apply` refuses the set if one differs.'),
    decisions: z.array(decisionSchema).min(1).describe('Carried out in order.'),
  })
  .meta({ title: 'Fingerpost change set' });

export type ChangeSet = z.infer<typeof changeSetSchema>;
export type Decision = z.infer<typeof decisionSchema>;
export type DecisionOf<Op extends Decision['op']> = Extract<Decision, { op: Op }>;

/** A key that takes one item or several, as a list. */
export function toList(value: string | string[] | undefined): string[] {
  return value === undefined ? [] : [value].flat();
}
