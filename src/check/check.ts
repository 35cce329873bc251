import type { Corpus } from '../model/corpus.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { applyPolicy, readLevels } from './policy.ts';
import { RULES } from './registry.ts';

/** Runs every rule, and returns what settings and waivers leave, in the order of the files. Runs no MDX code. */
export async function checkCorpus(corpus: Corpus): Promise<Diagnostic[]> {
  const found = [...corpus.problems];
  const levels = readLevels(corpus);
  for (const rule of RULES.values()) {
    if (!rule.check || (levels.get(rule.name) === 'off' && !rule.locked)) continue;
    for (const { severity = rule.severity, file, line, column, message, hint } of await rule.check(corpus)) {
      found.push({ rule: rule.name, severity, file, line, column, message, hint });
    }
  }
  return applyPolicy(corpus, found).sort(byPlace);
}

function byPlace(a: Diagnostic, b: Diagnostic): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}
