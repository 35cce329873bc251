import { page } from '../example.ts';
import type { Rule } from '../rule.ts';

export const decisionTable: Rule = {
  name: 'decision-table',
  severity: 'error',
  locked: true,
  finds: 'Two documents for one case, or conditions that do not fit their table.',
  reason: 'For one set of facts on one date, a decision table must give at most one document.',
  bad: {
    'hotels/index.md': page(['conditions:', '  city:', '    values: {large: [London], small: [Leeds]}']),
    'hotels/high.md': page('applies_to: {city: large}', 'Up to £200.'),
    'hotels/low.md': page('applies_to: {city: [large, small]}', 'Up to £120.'),
  },
  good: { 'hotels/low.md': page('applies_to: {city: small}', 'Up to £120.') },
};
