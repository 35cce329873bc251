import type { Rule } from '../rule.ts';

export const navigation: Rule = {
  name: 'navigation',
  severity: 'warning',
  finds: 'An entry of a navigation file that leads to no page.',
  reason: 'The sidebar goes without that entry, and the page that was meant loses its label and its place.',
  bad: {
    'mkdocs.yml': 'site_name: IT\nnav:\n  - Wi-Fi: it/wify.md\n',
    'docs/it/wifi.md': 'Join the staff network.\n',
  },
  good: { 'mkdocs.yml': 'site_name: IT\nnav:\n  - Wi-Fi: it/wifi.md\n' },
};
