import { page } from '../example.ts';
import type { Rule } from '../rule.ts';

export const revision: Rule = {
  name: 'revision',
  severity: 'error',
  locked: true,
  finds: 'Revisions whose order or dates cannot hold.',
  reason:
    'Which text is in force is worked out from `supersedes`, `effective` and `expires`. If they contradict each other, the map would serve the wrong one.',
  bad: {
    'leave/old.md': page('supersedes: leave/new', 'You have 20 days.'),
    'leave/new.md': page('supersedes: leave/old', 'You have 25 days.'),
  },
  good: { 'leave/old.md': 'You have 20 days.\n' },
};
