import { z } from 'zod';
import { list, text } from '../fields.ts';

export const siteSettings = {
  logo: text.optional().describe('An image in the content folder, shown beside the title.'),
  accent: text
    .regex(/^#([\da-f]{3}|[\da-f]{6})$/i, 'it must be a hexadecimal colour in quotes, such as "#0b6e4f"')
    .optional()
    .describe("The site's accent colour. Its lightness is adjusted to each theme, so that text stays legible."),
  css: list.default([]).describe("Style sheets in the content folder, loaded after the site's own."),
  branch: text.default('main').describe('The branch that "Edit this page" opens in the repository.'),
  edit_url: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe(
      'The address to which a file\'s path is added for "Edit this page". Else it follows from the repository.',
    ),
};
