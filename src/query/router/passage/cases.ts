import type { Axis, Cells, Page } from '../../../model/format.ts';
import type { Language } from '../../../text/language.ts';
import type { Facts } from '../../look-up.ts';
import { listParts, readCase } from '../../page-cases.ts';
import { readConditions } from '../facts/conditions.ts';
import { listOptions, withGiven } from '../narrow/cases.ts';
import type { Fact, Route } from '../result.ts';

/** What the question's facts make of the cases within a page. */
export interface CaseSelection {
  facts: Fact[];
  /** For a unit, by its section and its place there: whether it is the asker's case. Nothing where it is no case, or may be. */
  fits(anchor: string, at: number): boolean | undefined;
  /** What must be asked before that unit is the answer. */
  ask(anchor: string, at: number): Pick<Route, 'ask' | 'choices'> | undefined;
}

export function selectCases(
  page: Page,
  question: string,
  given: Facts | undefined,
  language: Language,
): CaseSelection | undefined {
  const { axes = [], columns = [] } = page;
  if (axes.length === 0) return undefined;
  const { settled } = withGiven(readConditions(question, axes, language), axes, given);
  const parts = listParts(page.sections, (name) => columns.includes(name)).map((part) => ({
    ...part,
    cells: part.claims.length > 0 ? readCase(axes, part.claims) : undefined,
  }));
  const bySection = Map.groupBy(parts, ({ section }) => section.anchor);
  const isOpen = (cells: Cells): boolean => settled.every(({ axis, code }) => cells[axis.name]?.includes(code));
  const listMissing = (cells: Cells): Axis[] =>
    axes.filter(
      (axis) => cells[axis.name]?.length !== axis.values.length && !settled.some((fact) => fact.axis === axis),
    );
  return {
    facts: settled.map(({ axis, code, words }) => ({ name: axis.name, value: code, words, area: page.id })),
    fits(anchor, at) {
      const cells = bySection.get(anchor)?.[at]?.cells;
      return cells && (isOpen(cells) ? listMissing(cells).length === 0 || undefined : false);
    },
    ask(anchor, at) {
      const table = bySection.get(anchor)?.[at]?.cells && bySection.get(anchor)?.[at]?.table;
      const missing = [
        ...new Set(
          parts.flatMap((part) =>
            part.table === table && part.cells && isOpen(part.cells) ? listMissing(part.cells) : [],
          ),
        ),
      ];
      const choices = missing.map((axis) => ({ axis, text: listOptions(axis) }));
      return missing.length > 0 ? { ask: missing.map(({ ask }) => ask).join(' '), choices } : undefined;
    },
  };
}
