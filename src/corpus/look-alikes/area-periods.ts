import type { MapNode } from '../../model/corpus.ts';
import type { Period } from '../../model/format.ts';
import { isWithin } from '../../model/id.ts';
import type { Entry } from '../entries.ts';
import { findPeriod } from './periods.ts';
import type { Version } from './succession.ts';

/** For each page beneath a dated area, the period that the areas above it allow. `entries` has areas first. */
export function findAreaLimits(entries: Entry[], versions: Version[]): Map<string, Period> {
  const areas = new Map(versions.filter(({ entry }) => entry.children.length > 0).map((area) => [area.entry, area]));
  const limits = new Map<string, Period>();
  for (const entry of entries) {
    const area = areas.get(entry);
    const limit = applyLimit(area && limitSetBy(area), limits.get(entry.id));
    if (limit && Object.keys(limit).length > 0) for (const { id } of entry.children) limits.set(id, limit);
  }
  return limits;
}

/** An area's dates hold for all beneath it, but for those that only mark a revision of its own page. */
function limitSetBy(area: Version): Period {
  const { id } = area.entry;
  const heirs = area.successors.filter(({ entry, file }) => !isWithin(entry.id, id) && !file.meta.applies_to);
  const { from, until, ended } = findPeriod(area, heirs);
  const revisesPage = area.predecessors.some(({ entry }) => entry.children.length === 0 || isWithin(entry.id, id));
  return {
    ...(from && !revisesPage && { from, startsWith: id }),
    ...(ended ? { ended, endsWith: id } : until && { until, endsWith: id }),
  };
}

/** A page ends with its area at the latest. It starts with its area unless its own dates say otherwise. */
function applyLimit(own: Period | undefined, limit: Period | undefined): Period | undefined {
  if (!limit) return own;
  const period = { ...own };
  if (limit.from && !period.from && limit.from <= (period.until ?? limit.from))
    Object.assign(period, { from: limit.from, startsWith: limit.startsWith });
  if (period.ended || !limit.endsWith || (period.until && limit.until && period.until <= limit.until)) return period;
  const { until: _own, ...start } = period;
  const { until, endsWith } = limit;
  return until && (period.from ?? until) <= until ? { ...start, until, endsWith } : { ...start, ended: true, endsWith };
}

/** Where one area replaces another, an undated page that replaces one of the old area's does so on the area's date. */
export function dateSuccessorsByArea(versions: Version[], limits: Map<string, Period>): void {
  const byId = new Map(versions.map((version) => [version.entry.id, version]));
  for (const version of versions) {
    const { from, startsWith = '' } = limits.get(version.entry.id) ?? {};
    const replaced = byId.get(startsWith)?.predecessors ?? [];
    const isBeneathOne = ({ entry }: Version): boolean => replaced.some((area) => isWithin(entry.id, area.entry.id));
    if (version.predecessors.length > 0 && version.predecessors.every(isBeneathOne)) version.effective ??= from;
  }
}

/** Narrows every period that is published: a node's, and those in its chain and its decision tables. */
export function applyAreaLimits(nodes: Map<string, MapNode>, limits: Map<string, Period>): void {
  if (limits.size === 0) return;
  const narrow = (holder: { period?: Period }, id: string | null): void => {
    holder.period = applyLimit(holder.period, limits.get(id ?? ''));
  };
  for (const node of nodes.values()) {
    narrow(node, node.id);
    for (const { id, spans } of node.families.flatMap(({ members }) => members))
      for (const span of spans) narrow(span, id);
  }
  for (const chain of new Set([...nodes.values()].map((node) => node.chain)))
    for (const revision of chain?.revisions ?? []) narrow(revision, revision.id);
}
