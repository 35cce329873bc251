import type { Rule } from '../rule.ts';

export const encoding: Rule = {
  name: 'encoding',
  severity: 'error',
  locked: true,
  finds: 'A file that is not UTF-8 text.',
  reason:
    'Bytes read in the wrong encoding become words that no search finds. UTF-16 with a byte-order mark is read silently. Any other encoding is detected, and the warning names it. Detection can be wrong on a few words, or on a file that mixes encodings: the setting `encoding` states it, and `encoding: utf-8` refuses all else. Bytes that are not valid in their encoding are refused.',
  bad: {
    'money/meals.md': {
      shown: 'holds "Café receipts", saved as Windows-1252',
      content: () => Buffer.from('Café receipts\n', 'latin1'),
    },
  },
  good: { 'money/meals.md': 'Café receipts\n' },
};
