import { page } from '../example.ts';
import type { Rule } from '../rule.ts';

export const frontMatter: Rule = {
  name: 'front-matter',
  severity: 'error',
  locked: true,
  finds: 'Front matter that cannot be read, or a key that looks misspelt.',
  reason:
    'A key that is misread could publish a draft or give a rule the wrong date, so nothing is guessed. Keys of other tools are left alone.',
  bad: { 'money/refunds.md': page('use_when: Refunds: who pays', 'The seller pays.') },
  good: { 'money/refunds.md': page('use_when: "Refunds: who pays"', 'The seller pays.') },
};
