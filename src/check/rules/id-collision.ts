import type { Rule } from '../rule.ts';

export const idCollision: Rule = {
  name: 'id-collision',
  severity: 'error',
  locked: true,
  finds: 'Two files with one id, or an id that the build itself uses.',
  reason: 'Only one of them could be published. Ids are compared without case, as many file systems compare names.',
  bad: { 'it/wifi.md': 'Join the staff network.\n', 'it/wifi.mdx': 'Join the guest network.\n' },
  good: { 'it/wifi.mdx': null, 'it/guest-wifi.mdx': 'Join the guest network.\n' },
};
