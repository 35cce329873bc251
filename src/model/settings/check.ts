import { z } from 'zod';
import { text } from '../fields.ts';

export const checkSettings = {
  checks: z
    .record(text, z.enum(['error', 'warning', 'off']))
    .default({})
    .describe("A rule's name, and the severity that it has in this map: error, warning or off."),
  max_line: z.number().min(1).default(300).describe("The most characters in a document's line."),
  max_area_line: z.number().min(1).default(600).describe("The most characters in an area's line."),
  max_rows: z.number().min(1).default(40).describe("The most rows in an area's table."),
};
