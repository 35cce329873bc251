import { posix } from 'node:path';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { encodePath } from '../../model/paths.ts';
import { RULES } from '../registry.ts';

/** SARIF 2.1.0, for code scanning. `dir` is the content folder's path from the root of the repository. */
export function reportSarif(diagnostics: Diagnostic[], dir: string, version?: string): string {
  const rules = [...RULES.values()].map(({ name, finds, reason, severity }) => ({
    id: name,
    shortDescription: { text: finds },
    fullDescription: { text: reason },
    help: { text: `${finds} ${reason} For examples, run: fingerpost check --explain ${name}` },
    defaultConfiguration: { level: severity },
  }));
  const indexes = new Map(rules.map(({ id }, index) => [id, index]));
  const results = diagnostics.map(({ rule, severity, file, line, column, message, hint }) => ({
    ruleId: rule,
    ruleIndex: indexes.get(rule),
    level: severity,
    message: { text: `${message}\n${hint}` },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: encodePath(posix.join(dir, file)), uriBaseId: '%SRCROOT%' },
          region: { startLine: line, startColumn: column },
        },
      },
    ],
  }));
  const run = { tool: { driver: { name: 'fingerpost', version, rules } }, columnKind: 'utf16CodeUnits', results };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}
