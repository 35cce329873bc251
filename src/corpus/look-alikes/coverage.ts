import { mergeCells, splitRegions, wordKey } from '../../model/cells.ts';
import type { Axis, Cells } from '../../model/format.ts';
import { oneLine } from '../../text/one-line.ts';
import type { Complain, Entry } from '../entries.ts';
import { findAxis, readAxes, readCells } from './axes.ts';
import type { Version } from './succession.ts';

/** The axes that one area declares. */
export interface Grid {
  area: Version;
  axes: Axis[];
}

/** The cases that a document covers, in sets of cells that do not overlap. */
export interface Coverage {
  grid: Grid;
  family: string;
  cells: Cells[];
}

/** Places documents in decision tables: by their own `applies_to`, or else by their predecessors'. */
export function findCoverage(versions: Version[], complain: Complain): Map<Version, Coverage> {
  const grids = new Map<Entry, Grid>();
  for (const area of versions) {
    if (Object.keys(area.file.meta.conditions ?? {}).length > 0)
      grids.set(area.entry, { area, axes: readAxes(area.file, complain) });
  }
  const familyNames = new Map<string, string>();
  const coverage = new Map<Version, Coverage>();
  for (const version of versions) {
    const { file } = version;
    const inherited = version.predecessors.flatMap((earlier) => coverage.get(earlier) ?? []);
    const [first] = inherited;
    const named = oneLine(file.meta.family ?? first?.family ?? '');
    const family = familyNames.get(wordKey(named)) ?? named;
    familyNames.set(wordKey(family), family);

    const appliesTo = file.meta.applies_to;
    if (!appliesTo) {
      if (!first) continue;
      if (
        inherited.some((other) => other.grid !== first.grid || (other.family !== first.family && !file.meta.family))
      ) {
        const message = 'It supersedes documents of different decision tables, so it cannot inherit their cases.';
        complain(
          'decision-table',
          'error',
          file,
          ['supersedes'],
          message,
          'Give it its own `applies_to` and `family`.',
        );
      } else
        coverage.set(version, {
          grid: first.grid,
          family,
          cells: union(
            first.grid.axes,
            inherited.flatMap(({ cells }) => cells),
          ),
        });
      continue;
    }
    const candidates = [...gridsAbove(version.entry, grids), ...inherited.map(({ grid }) => grid)];
    const grid =
      candidates.find(({ axes }) => Object.keys(appliesTo).every((name) => findAxis(axes, name))) ?? candidates[0];
    if (!grid) {
      // In a folder with no table at all, the key may be another tool's.
      const draft = draftGridAbove(version.entry);
      const hint = draft
        ? `${draft.path} declares them, but is a draft. Publish it, or make this page a draft too.`
        : "Declare the axes under `conditions` in the area's own page (index.md).";
      complain(
        'decision-table',
        grids.size > 0 ? 'error' : 'warning',
        file,
        ['applies_to'],
        'No area above this document declares `conditions`.',
        hint,
      );
    } else if (grid.axes.length > 0) {
      const cells = readCells(grid.axes, appliesTo, (key, message, hint) =>
        complain('decision-table', 'error', file, ['applies_to', ...key], message, hint),
      );
      if (cells) coverage.set(version, { grid, family, cells: [cells] });
    }
  }
  return coverage;
}

function gridsAbove({ parent }: Entry, grids: Map<Entry, Grid>): Grid[] {
  if (!parent) return [];
  const grid = grids.get(parent);
  return [...(grid ? [grid] : []), ...gridsAbove(parent, grids)];
}

function draftGridAbove({ parent }: Entry): Entry['file'] {
  const file = parent?.file;
  return file?.meta.draft && file.meta.conditions ? file : parent && draftGridAbove(parent);
}

function union(axes: Axis[], sets: Cells[]): Cells[] {
  if (sets.length === 1) return sets;
  const covered = splitRegions(
    axes,
    sets.map((cells) => ({ cells })),
  ).filter(({ items }) => items.length > 0);
  return mergeCells(
    axes,
    covered.map(({ cells }) => cells),
  );
}
