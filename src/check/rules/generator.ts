import type { Rule } from '../rule.ts';

export const generator: Rule = {
  name: 'generator',
  severity: 'warning',
  finds: "A part of another generator's config that cannot be read, or that only its code would give.",
  reason: 'Pages may then have other addresses, or another order, than they had.',
  bad: { 'book.toml': '[book]\ntitle = Handbook\n', 'src/it/wifi.md': 'Join the staff network.\n' },
  good: { 'book.toml': '[book]\ntitle = "Handbook"\n' },
};
