import { z } from 'zod';
import { day, list, text } from './fields.ts';

/** The names under which route tests are read, at the content root. */
export const QUESTION_FILES: readonly string[] = ['questions.yaml', 'questions.yml', 'questions.jsonl'];

export const questionSchema = z.object({
  id: text.optional().describe('Names the question in reports. By default, its place in the file.'),
  question: text.describe("In a person's words."),
  gold: list.describe('The ids that answer it. Empty means that the map has no answer.'),
  needs: z.enum(['any', 'all']).default('any').describe('How many of the gold ids an answer needs.'),
  also: z.record(text, list).default({}).describe('A gold id, and the ids accepted in its place.'),
  not: list.default([]).describe('Ids that must not outrank the gold.'),
  facts: z
    .record(text, text)
    .optional()
    .describe('What is known of the asker: a version, a lang, or axes of decision tables.'),
  as_of: day.optional().describe('The date asked about. Without it, a gold id stands for its revision in force.'),
});

/** A route test, and the line of its file where it starts. */
export type Question = z.infer<typeof questionSchema> & { id: string; line: number };
