import { z } from 'zod';
import { text } from '../fields.ts';

export const checkSettings = {
  checks: z
    .record(text, z.enum(['error', 'warning', 'off']))
    .default({})
    .describe("A rule's name, and the severity that it has in this map."),
};
