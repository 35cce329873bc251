import type { Rule } from '../rule.ts';

export const limit: Rule = {
  name: 'limit',
  severity: 'error',
  locked: true,
  finds: 'A file, folder or table past a stated limit.',
  reason:
    'The limits lie well above real use. What passes one is nearly always a mistake, such as a data dump, and is refused at once.',
  bad: { 'it/log.md': { shown: 'is 11 MB long', content: () => 'entry\n'.repeat(2_000_000) } },
  good: { 'fingerpost.yaml': 'exclude: [it/log.md]\n' },
};
