import { describeCells } from '../../model/cells.ts';
import type { MapNode } from '../../model/corpus.ts';
import { compareIds } from '../../model/id.ts';
import type { Complain, Entry } from '../entries.ts';
import type { Names } from '../names.ts';
import { applyAreaLimits, dateSuccessorsByArea, findAreaLimits } from './area-periods.ts';
import { gatherChains } from './chains.ts';
import { type Coverage, findCoverage } from './coverage.ts';
import { compileFamily } from './families.ts';
import type { SharedAxes } from './grids.ts';
import { findTenure } from './periods.ts';
import { linkVersions, type Version } from './succession.ts';

/**
 * Gives nodes their periods, chains and decision tables. Dates are worked out over every page that is not a
 * draft, since a page hidden from this audience still replaces its predecessor; only visible ones are named.
 */
export function addLookAlikes(
  entries: Entry[],
  nodes: Map<string, MapNode>,
  names: Names,
  complain: Complain,
  shared: SharedAxes,
): void {
  const versions = linkVersions(entries, names, complain);
  const limits = findAreaLimits(entries, versions);
  dateSuccessorsByArea(versions, limits);
  const coverage = findCoverage(versions, complain, shared);
  const tenures = new Map(versions.map((version) => [version, findTenure(version, coverage, complain)]));
  const nodeOf = (version: Version | undefined): MapNode | undefined => {
    const node = version && nodes.get(version.entry.id);
    return node?.file ? node : undefined;
  };
  const hasVisibleGrid = (version: Version): boolean => {
    const { entry, isShared } = coverage.get(version)?.grid ?? {};
    const area = entry && nodes.get(entry.id);
    return Boolean(area && (area.file || isShared));
  };
  const chains = gatherChains(tenures, (version) => Boolean(nodeOf(version)), hasVisibleGrid);
  for (const [version, { period }] of tenures) {
    const node = nodeOf(version);
    if (node) Object.assign(node, { period, chain: chains.get(version) });
  }

  const placed = [...coverage].filter(([version]) => nodeOf(version) && hasVisibleGrid(version));
  placed.sort(([a], [b]) => compareIds(a.entry.id, b.entry.id));
  for (const group of Map.groupBy(placed, ([, { grid, family }]) => `${grid.entry.id}\n${family}`).values()) {
    const [, { grid, family }] = group[0] as [Version, Coverage];
    const members = group.map(([version]) => ({ version, spans: tenures.get(version)?.spans ?? [] }));
    nodes.get(grid.entry.id)?.families.push(compileFamily(grid, family, members, complain));
    for (const [version, { cells }] of group) {
      const applies = cells.map((set) => describeCells(grid.axes, set)).join('; ');
      (nodeOf(version) as MapNode).case = { area: grid.entry.id, family, applies };
    }
  }
  applyAreaLimits(nodes, limits);
}
