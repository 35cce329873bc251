import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { stringify } from 'yaml';
import { counted } from '../../check/wording.ts';
import { readYaml } from '../../markdown/front-matter/yaml.ts';
import { isMapping } from '../../model/json.ts';
import { SETTINGS_FILE } from '../../model/settings.ts';
import { addError, type Converted, readSourceText } from '../converted.ts';

const SETTINGS = `# The imported questions were written to test an agent's walk, and the router alone may miss some.
# Remove this once they all pass, so that a failing one stops the build.
checks:
  route-test: warning
`;

/**
 * Adds gold sets as route tests. A file in `found` counts if it looks like one; a file in `named` must be one.
 * Returns each gold set's absolute path, with the reason if nothing of it was converted.
 */
export function convertGoldSets(
  found: string[],
  named: string[],
  ids: Map<string, string>,
  converted: Converted,
): Map<string, string | undefined> {
  const sets = new Map<string, string | undefined>();
  const tests = new Map<string, Record<string, unknown>>();
  const dropped: string[] = [];
  const required = new Set(named.map((file) => resolve(file)));
  for (const file of new Set([...found.map((path) => resolve(path)), ...required])) {
    if (!required.has(file) && !/\bD_true["']?\s*:/.test(readFileSync(file, 'utf8'))) continue;
    const text = readSourceText(file, converted);
    if (text === undefined) continue;
    const { value, problems } = readYaml(text, { file, rule: 'import' });
    const questions = isMapping(value) && Array.isArray(value.questions) ? value.questions : [];
    converted.errors.push(...problems.filter(({ severity }) => severity === 'error'));
    if (questions.length === 0 && problems.length === 0) {
      const hint = 'A gold set has a "questions" list, each with "q" and "D_true".';
      addError(converted, file, 'This is not a gold set.', hint);
    }
    sets.set(file, 'none of its questions could be converted');
    for (const [index, item] of questions.entries()) {
      const { id: own, q: question, D_true, needs, D_alt } = isMapping(item) ? item : ({} as Record<string, unknown>);
      let id = String(own || index + 1);
      while (tests.has(id)) id = `${basename(file).replace(/\.\w+$/, '')}-${id}`;
      const known = (names: unknown): string[] => namesIn(names).flatMap((name) => ids.get(name) ?? []);
      const gold = known(D_true);
      // Without one of its gold documents, a question would claim something else.
      if (typeof question !== 'string' || gold.length < namesIn(D_true).length) {
        dropped.push(id);
        continue;
      }
      sets.set(file, undefined);
      const lost = namesIn(Object.entries(isMapping(D_alt) ? D_alt : {}).flat(2)).filter((name) => !ids.has(name));
      if (lost.length > 0) converted.notes.push(`Left out of the D_alt of ${id}, as not a node: ${lost.join(', ')}.`);
      const also = Object.entries(isMapping(D_alt) ? D_alt : {}).flatMap(([name, others]) =>
        ids.has(name) && known(others).length > 0 ? [[ids.get(name), known(others)]] : [],
      );
      tests.set(id, {
        id,
        question: question.trim(),
        gold,
        ...(needs === 'all' && { needs }),
        ...(also.length > 0 && { also: Object.fromEntries(also) }),
      });
    }
  }
  if (dropped.length > 0)
    converted.notes.push(
      `Left out ${counted(dropped.length, 'question')} with no text, or a gold id that is not a node: ${dropped.join(', ')}.`,
    );
  if (tests.size === 0) return sets;
  converted.files.set('questions.yaml', stringify([...tests.values()], { lineWidth: 0 }));
  converted.files.set(SETTINGS_FILE, SETTINGS);
  return sets;
}

function namesIn(value: unknown): string[] {
  return [value].flat().filter((name): name is string => typeof name === 'string' && !/^(null|~)?$/.test(name));
}
