import type { Rule } from './rule.ts';

/** Every rule, under its heading in the docs. */
export const RULE_GROUPS: Record<string, Rule[]> = {};

export const RULES: ReadonlyMap<string, Rule> = new Map(
  Object.values(RULE_GROUPS).flatMap((rules) => rules.map((rule): [string, Rule] => [rule.name, rule])),
);
