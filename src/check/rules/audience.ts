import { page } from '../example.ts';
import type { Rule } from '../rule.ts';

export const audience: Rule = {
  name: 'audience',
  severity: 'error',
  locked: true,
  finds:
    'A page whose audience is wider than that of its area, or a restriction that cannot be read or reaches further than it seems.',
  reason: 'One of the two is wrong, and a guess could show a page to people who may not see it.',
  bad: {
    'pay/index.md': page('audience: [staff]'),
    'pay/bands.md': page('audience: [staff, public]', 'There are five bands.'),
  },
  good: { 'pay/bands.md': page('audience: [staff]', 'There are five bands.') },
};
