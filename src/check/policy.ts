import { parseSettings } from '../corpus/settings.ts';
import { positionOf } from '../markdown/front-matter/positions.ts';
import type { Corpus } from '../model/corpus.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { SETTINGS_FILES } from '../model/settings.ts';
import { nearest } from '../text/nearest.ts';
import { RULES, ruleNamed } from './registry.ts';
import { locateKey } from './rule.ts';

type Level = Corpus['settings']['checks'][string];

/** The level that the settings give each rule. */
export function readLevels(corpus: Corpus): Map<string, Level> {
  return new Map(Object.entries(corpus.settings.checks).map(([name, level]) => [ruleNamed(name)?.name ?? name, level]));
}

/** Applies the severities in the settings and the waivers in pages, and reports those that do nothing. */
export function applyPolicy(corpus: Corpus, found: Diagnostic[]): Diagnostic[] {
  const levels = readLevels(corpus);
  const firing = new Set(found.map(({ file, rule }) => `${rule} ${file}`));
  const waived = new Set<string>();
  const faults = [...settingsFaults(corpus)];
  for (const node of corpus.nodes.values()) {
    for (const [name, reason] of Object.entries(node.file?.meta.waive ?? {})) {
      const place = locateKey(node, `waive.${name}`, 'waive');
      const rule = ruleNamed(name);
      const fault = (message: string, hint: string): number =>
        faults.push({ rule: 'waiver', severity: 'warning', ...place, message, hint });
      if (!rule) fault(`There is no rule "${name}" to waive.`, suggestRule(name));
      else if (!/\p{L}/u.test(reason) || /^(true|yes|on|off)$/i.test(reason.trim())) {
        fault(
          `The waiver of ${rule.name} gives no reason, so it does not count.`,
          `Write \`${rule.name}: <why it does not apply here>\`.`,
        );
      } else if (firing.has(`${rule.name} ${place.file}`)) waived.add(`${rule.name} ${place.file}`);
      // One audience's build lacks some pages, so a waiver that is idle there may be needed in another.
      else if (levels.get(rule.name) !== 'off' && corpus.audience === undefined) {
        fault(`${rule.name} finds nothing on this page, so its waiver is not needed.`, 'Remove the waiver.');
      }
    }
  }
  return [...found, ...faults].flatMap((diagnostic): Diagnostic[] => {
    const level = waived.has(`${diagnostic.rule} ${diagnostic.file}`) ? 'off' : levels.get(diagnostic.rule);
    if (level === undefined || level === diagnostic.severity) return [diagnostic];
    if (diagnostic.severity === 'error' && RULES.get(diagnostic.rule)?.locked) {
      return [{ ...diagnostic, hint: `${diagnostic.hint}\nNo setting or waiver can switch this error off.` }];
    }
    return level === 'off' ? [] : [{ ...diagnostic, severity: level }];
  });
}

function* settingsFaults(corpus: Corpus): Iterable<Diagnostic> {
  const file = SETTINGS_FILES.find((name) => corpus.sources.texts.has(name));
  if (!file) return;
  for (const name of Object.keys(corpus.settings.checks).filter((given) => !ruleNamed(given))) {
    const { positions } = parseSettings(corpus.sources.texts.get(file), file);
    const place = { file, ...positionOf(positions, ['checks', name]) };
    const message = `There is no rule "${name}".`;
    yield { rule: 'settings', severity: 'warning', ...place, message, hint: suggestRule(name) };
  }
}

export function suggestRule(name: string): string {
  const [meant] = nearest(name, RULES.keys());
  return meant ? `Did you mean ${meant}?` : '`fingerpost check --explain` lists the rules.';
}
