import { z } from 'zod';

export const serverSettings = {
  tables: z
    .enum(['folded', 'flat'])
    .default('folded')
    .describe('Whether a table shows only small sub-areas inline (folded), or all that lies beneath it (flat).'),
};
