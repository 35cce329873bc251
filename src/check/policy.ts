import type { Corpus } from '../model/corpus.ts';
import type { Diagnostic } from '../model/diagnostic.ts';

export function applyPolicy(corpus: Corpus, found: Diagnostic[]): Diagnostic[] {
  return found.filter(({ rule, severity }) => severity === 'error' || corpus.settings.checks[rule] !== 'off');
}
