import { page } from '../example.ts';
import type { Rule } from '../rule.ts';

const BODY = '## Unused days\n\nFive days roll over.';

export const staleReview: Rule = {
  name: 'stale-review',
  severity: 'warning',
  finds: 'A review of a section that the page does not have, or of a heading that it has twice.',
  reason:
    'The heading was renamed, removed or repeated, so readers can no longer tell which text is disputed or verified.',
  bad: { 'leave/annual.md': page('reviews: [{section: Carry-over, state: disputed}]', BODY) },
  good: { 'leave/annual.md': page('reviews: [{section: Unused days, state: disputed}]', BODY) },
};
