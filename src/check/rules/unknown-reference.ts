import { page } from '../example.ts';
import type { Rule } from '../rule.ts';

export const unknownReference: Rule = {
  name: 'unknown-reference',
  severity: 'error',
  finds: 'An id in front matter or settings that names nothing.',
  reason:
    'A hand-off to nothing strands the reader, and a `supersedes` that misses leaves the old text looking current.',
  bad: {
    'leave/sick.md': page(['elsewhere:', '  - when: You want a holiday', '    go: leave/anual'], 'Tell your manager.'),
    'leave/annual.md': 'You have 25 days.\n',
  },
  good: {
    'leave/sick.md': page(['elsewhere:', '  - when: You want a holiday', '    go: leave/annual'], 'Tell your manager.'),
  },
};
