import { text } from '../fields.ts';

export const siteSettings = {
  logo: text.optional().describe('An image in the content folder, shown beside the title.'),
};
