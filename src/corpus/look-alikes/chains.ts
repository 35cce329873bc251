import type { Chain } from '../../model/format.ts';
import type { Tenure } from './periods.ts';
import type { Version } from './succession.ts';

/**
 * Gathers related revisions into chains. A hidden revision is kept, without its name, only where it comes
 * after a visible one: that page must still say that it was replaced.
 */
export function gatherChains(
  tenures: Map<Version, Tenure>,
  isVisible: (version: Version) => boolean,
  showsCases: (later: Version) => boolean,
): Map<Version, Chain> {
  const kept = new Map<Version, number>();
  for (const version of tenures.keys()) {
    if (isVisible(version) || version.predecessors.some((earlier) => kept.has(earlier))) kept.set(version, kept.size);
  }
  const chains = new Map<Version, Chain>();
  for (const start of kept.keys()) {
    if (chains.has(start) || start.successors.length === 0) continue;
    const related = new Set([start]);
    for (const version of related) {
      for (const other of [...version.predecessors, ...version.successors]) if (kept.has(other)) related.add(other);
    }
    const members = [...related].sort((a, b) => (kept.get(a) ?? 0) - (kept.get(b) ?? 0));
    const indexes = new Map(members.map((version, index) => [version, index]));
    const revisions = members.map((version) => ({
      id: isVisible(version) ? version.entry.id : null,
      period: tenures.get(version)?.period ?? {},
      effective: version.effective,
      expires: version.file.meta.expires,
      successors: version.successors.map((later) => {
        const only = tenures.get(version)?.partial.get(later);
        return { index: indexes.get(later) ?? 0, only: only && (showsCases(later) ? only : 'some cases') };
      }),
    }));
    const chain: Chain = { revisions };
    for (const version of members) chains.set(version, chain);
  }
  return chains;
}
