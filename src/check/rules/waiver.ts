import { page } from '../example.ts';
import type { Rule } from '../rule.ts';

export const waiver: Rule = {
  name: 'waiver',
  severity: 'warning',
  finds: 'A waiver with no reason, for no rule, or that is no longer needed.',
  reason: 'A waiver hides later faults too, so each must say why it is there and go when its cause does.',
  bad: { 'it/wifi.md': page('waive: {broken-link: yes}', 'See the [status page](/status).') },
  good: { 'it/wifi.md': page('waive: {broken-link: The web server adds /status.}', 'See the [status page](/status).') },
};
