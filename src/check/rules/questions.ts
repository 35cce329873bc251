import type { Rule } from '../rule.ts';

export const questions: Rule = {
  name: 'questions',
  severity: 'error',
  finds: 'A route test that cannot be read.',
  reason: 'A test that is skipped passes for ever.',
  bad: { 'questions.yaml': '- gold: it/wifi\n', 'it/wifi.md': 'Join the guest network.\n' },
  good: { 'questions.yaml': '- question: Which network do guests join?\n  gold: it/wifi\n' },
};
