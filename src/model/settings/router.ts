import { z } from 'zod';
import { list, text } from '../fields.ts';

export const routerSettings = {
  rules: z
    .array(z.object({ when: list, unless: list.default([]), go: text }))
    .default([])
    .describe('Ordered routing rules: a question with any `when` word and no `unless` word goes to that id.'),
};
