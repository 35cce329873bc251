import type { Rule } from '../rule.ts';

export const symlink: Rule = {
  name: 'symlink',
  severity: 'warning',
  finds: 'A symbolic link that is not followed.',
  reason:
    'A link out of the content folder could publish any file of the machine that builds the map, and a loop never ends.',
  bad: {
    'it/shared': { shown: 'is a symbolic link to `../..`', linkTo: '../..' },
    'it/wifi.md': 'Join the guest network.\n',
  },
  good: { 'it/shared': null },
};
