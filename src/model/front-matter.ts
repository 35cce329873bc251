import { z } from 'zod';
import { clauses, day, flag, list, text } from './fields.ts';

const range = z.object({
  min: z.number().optional().describe('The lowest number, included.'),
  max: z.number().optional().describe('The highest number, included.'),
  over: z.number().optional().describe('Only numbers above this one.'),
  under: z.number().optional().describe('Only numbers below this one.'),
  words: list.optional().describe('Everyday words that also mean this value.'),
});

export const axisSchema = z.object({
  ask: text.optional().describe('The question to put to someone who has not given this fact.'),
  unit: list.optional().describe('What the numbers count, in each spelling: [night, nights].'),
  values: z
    .record(text, z.union([list, range]))
    .meta({ listOfKeys: true })
    .optional()
    .describe('Each code, with its everyday words or its numeric range. The axis `country` needs none.'),
});

const appliesTo = z.record(text, list);

export const REVIEW_STATES = ['disputed', 'reviewed', 'verified'] as const;

/** Every key is optional, and keys that are not here are left alone. */
export const frontMatterSchema = z
  .object({
    title: text.describe('Else the first H1, else the file name.'),
    use_when: clauses.describe('The line: when to come here, never the answer. Text or a list of clauses.'),
    drafted_line: flag.describe('No person or model wrote use_when, so it still counts as drafted.'),
    description: text.describe('Stands in for a missing use_when.'),
    keywords: list.describe('Exact terms and codes.'),
    order: z.number().describe('Place among its siblings, lowest first. The rest follow by name.'),
    owner: list.describe('Who keeps it. Inherited.'),
    author: list.describe('Read as owner when there is none.'),
    aliases: list.describe('Earlier ids, which keep working on the site and over MCP.'),
    alias_audiences: z.record(text, list).describe('Aliases that only some audiences may know of, each with those.'),
    redirect_from: list.describe('Read as aliases.'),
    redirect_to: text.describe('Read as a hand-off of the whole page to that id or URL.'),
    draft: flag.describe('A draft is in no output.'),
    audience: list.describe('Who may see it. Inherited, and a child may only narrow it.'),
    supersedes: list.describe('The ids of the revisions that this one replaces.'),
    effective: day.describe('The first day in force.'),
    expires: day.describe('The last day in force.'),
    outdated: flag.describe('No longer in force, with no date and no successor.'),
    conditions: z
      .record(text, axisSchema)
      .describe("The axes of an area's decision table, or of the cases within a document."),
    gaps: z
      .array(z.object({ applies_to: appliesTo, family: text.optional(), note: text }))
      .describe('Beside conditions: cases that no document covers on purpose, and what to do in them.'),
    applies_to: appliesTo.describe('The cells that this document covers. An axis left out means any value.'),
    family: text.describe('Which decision table it belongs to, where an area has several on the same axes.'),
    elsewhere: z
      .array(z.object({ when: text, go: text }))
      .describe('Hand-offs: what this page does not cover, and the id or URL that does.'),
    topics: list.describe('Concepts that the page explains.'),
    sources: clauses.describe('The ids, URLs or people that its topics come from.'),
    reviews: z
      .array(z.object({ section: text, state: z.enum(REVIEW_STATES), note: text.optional() }))
      .describe('Sections that are disputed, reviewed or verified, by heading or anchor.'),
    waive: z.record(text, text).describe('Rules that do not apply to this page, each with the reason.'),
  })
  .partial();

/** `successors` comes from a team's own key, where the settings map one to `superseded_by`. */
export type FrontMatter = z.infer<typeof frontMatterSchema> & { successors?: string[] };
