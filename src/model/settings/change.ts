import { z } from 'zod';
import { text } from '../fields.ts';

export const changeSettings = {
  gate: z
    .enum(['required', 'advisory'])
    .default('required')
    .describe(
      'Whether a line left undecided above a changed table fails `diff` (required) or is only shown (advisory).',
    ),
  report: text
    .regex(/^(https?:\/\/\S+|(mailto:)?[^\s@/]+@[^\s@/]+)$/, 'it must be an http or https URL, or an e-mail address')
    .optional()
    .describe('Where a wrong line is reported: an issue tracker, a form or an e-mail address.'),
};
