import { page } from '../example.ts';
import type { Rule } from '../rule.ts';

export const aliasCollision: Rule = {
  name: 'alias-collision',
  severity: 'error',
  finds: 'An alias that another page has as its id or alias.',
  reason: 'An old address can lead to one page only, so its readers may land on the wrong one.',
  bad: {
    'it/wifi.md': page('aliases: [it/network]', 'Join the staff network.'),
    'it/vpn.md': page('aliases: [it/network]', 'Start the client.'),
  },
  good: { 'it/vpn.md': page('aliases: [it/remote-access]', 'Start the client.') },
};
