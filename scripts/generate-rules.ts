// Writes docs/rules.md from the registry: each rule's reason, and the examples that are also its tests.
import { explainRule } from '../src/check/explain.ts';
import { RULE_GROUPS } from '../src/check/registry.ts';
import { writeGenerated } from './reference/write.ts';

const groups = Object.entries(RULE_GROUPS);
const rows = groups.flatMap(([group, rules]) =>
  rules.map(({ name, severity, finds }) => `| [${name}](#${name}) | ${group} | ${severity} | ${finds} |`),
);
const page = [
  '<!-- Generated from src/check/rules by `npm run generate`. -->',
  '# Rules',
  'What [`fingerpost check`](check.md) reports. Each example below is also a test: the rule must fire on the first set of files, and be silent once the second is laid over it. `fingerpost check --explain RULE` prints one entry.',
  'A rule that is an error by default only warns of a fault that loses nothing, such as an unknown name in the settings or an unknown id in `sources`. `--strict` fails on those too.',
  ['| Rule | Group | Default | Finds |', '|---|---|---|---|', ...rows].join('\n'),
  ...groups.flatMap(([group, rules]) => [`## ${group}`, ...rules.map(explainRule)]),
];
process.exitCode = writeGenerated({ 'docs/rules.md': `${page.join('\n\n')}\n` }, process.argv);
