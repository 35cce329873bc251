import type { Rule } from '../rule.ts';

export const address: Rule = {
  name: 'address',
  severity: 'warning',
  finds: 'A URL that two pages claim, or a redirect that leads to no page.',
  reason: 'Links and bookmarks from the old site lead elsewhere, or nowhere.',
  bad: {
    'book.toml': '[output.html.redirect]\n"/wlan.html" = "it/wlan.html"\n',
    'src/it/wifi.md': 'Join the staff network.\n',
  },
  good: { 'book.toml': '[output.html.redirect]\n"/wlan.html" = "it/wifi.html"\n' },
};
