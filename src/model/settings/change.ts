import { text } from '../fields.ts';

export const changeSettings = {
  report: text.optional().describe('Where a wrong line is reported: an issue tracker, a form or an e-mail address.'),
};
