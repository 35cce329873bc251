import { z } from 'zod';
import { DURATION, DURATION_HINT } from '../duration.ts';
import { list, text } from '../fields.ts';

const mount = z.object({
  name: text.describe('Its ids begin with this, and a question may name it.'),
  source: text.describe('A built folder, relative to this file, or its URL.'),
  keywords: list.default([]).describe('Words that send a question to this map, besides its own.'),
  project_files: list.default([]).describe('Globs that show, in the working directory, a project that it serves.'),
  token_env: text.optional().describe('The environment variable that holds the bearer token of a private map.'),
});

export const serverSettings = {
  tables: z
    .enum(['folded', 'flat'])
    .default('folded')
    .describe('Whether a table shows only small sub-areas inline (folded), or all that lies beneath it (flat).'),
  maps: z.array(mount).default([]).describe('The maps that `fingerpost mcp --settings FILE` mounts.'),
  keep_walks: text
    .regex(DURATION, DURATION_HINT)
    .optional()
    .describe('How long `fingerpost mcp --settings FILE` keeps walk records, such as 30m or 14d, or off. Else 6h.'),
};
