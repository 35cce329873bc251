import { page } from '../example.ts';
import type { Rule } from '../rule.ts';

export const tableGap: Rule = {
  name: 'table-gap',
  severity: 'warning',
  finds: 'Cases of a decision table that no document covers.',
  reason:
    'A partial table looks complete, and a reader takes the nearest row. Write the missing document, or declare the gap and say what to do in it.',
  bad: {
    'hotels/index.md': page(['conditions:', '  city:', '    values: {large: [London], small: [Leeds]}']),
    'hotels/high.md': page('applies_to: {city: large}', 'Up to £200.'),
  },
  good: {
    'hotels/index.md': page([
      'conditions:',
      '  city:',
      '    values: {large: [London], small: [Leeds]}',
      'gaps:',
      '  - applies_to: {city: small}',
      '    note: Ask the travel desk.',
    ]),
  },
};
