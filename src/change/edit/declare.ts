import { stringify } from 'yaml';
import { isMapping } from '../../model/json.ts';
import type { Place } from '../set/layout.ts';
import { Refusal } from '../set/refusal.ts';
import { DECLARABLE, type DecisionOf } from '../set/schema.ts';
import type { Workspace } from './workspace.ts';

/** A page's audience is stated whole: to add to it would widen it by accident. */
const ADDED_TO = new Set(['keywords', 'aliases', 'supersedes', 'gaps', 'elsewhere', 'topics', 'sources']);

export function declareKeys(workspace: Workspace, place: Place, decision: DecisionOf<'declare'>): void {
  // It may name pages as the folder now stands.
  workspace.settle();
  workspace.editKeys(workspace.ensurePage(place), (keys) => {
    for (const key of decision.remove ?? []) keys.set(key, undefined);
    for (const [key, value] of Object.entries(decision)) {
      if (!(key in DECLARABLE.shape) || value === undefined) continue;
      const [old, known] = [keys.get(key), keys.list(key).map((item) => JSON.stringify(item))];
      if (ADDED_TO.has(key)) keys.add(key, ...[value].flat().filter((item) => !known.includes(JSON.stringify(item))));
      else keys.set(key, key === 'conditions' && isMapping(old) ? { ...old, ...(value as object) } : value);
    }
  });
}

/** Writes the comment that gives a section its condition, in place of any that it has. */
export function markSection(
  workspace: Workspace,
  place: Place,
  anchor: string,
  appliesTo: Record<string, string[]>,
): void {
  const path = workspace.ensurePage(place);
  const { sections, format } = workspace.readPage(path);
  const { line = 0, heading } = sections.find((section) => section.anchor === anchor) ?? {};
  const lines = workspace.readText(path).split('\n');
  if (!/^#{1,6} /.test(lines[line - 1] ?? ''))
    throw new Refusal(
      `"${heading || anchor}" is not a plain heading of ${path}.`,
      'Write the applies_to comment there by hand.',
    );
  const cases = stringify(appliesTo, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 }).trim();
  if (/-->|\*\/|\n/.test(cases))
    throw new Refusal('A value would end the comment that holds it.', 'Use the code of the value.');
  const mark = format === 'mdx' ? `{/* applies_to: ${cases} */}` : `<!-- applies_to: ${cases} -->`;
  const rest = lines
    .slice(line)
    .join('\n')
    .replace(/^\s*((<!--|\{\/\*)\s*applies_to:.*\n*)?/, '');
  workspace.write(path, `${lines.slice(0, line).join('\n')}\n\n${mark}\n\n${rest}`);
}
