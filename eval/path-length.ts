import type { Day } from '../src/model/day.ts';
import { ancestorsOf } from '../src/model/id.ts';
import type { PublishedMap } from '../src/query/map.ts';
import { SHORTLIST_LENGTH } from '../src/query/router/result.ts';
import { backboneText } from '../src/query/text/backbone.ts';
import { tableText } from '../src/query/text/table.ts';
import { inTop, type Marked } from './score/mark.ts';

const ROW = /^ *- `([^`]+)`/gm;

/** Mean calls for a walker that knows the gold and never errs. No model is measured: these are lower bounds. */
export interface LowerBound {
  plainWalk: number;
  withShortlist: number;
}

/** `routed` are the router's own attempts. A walk is a start, the tables down to the gold, and a read. */
export async function shortestWalk(map: PublishedMap, routed: Marked[], today: Day): Promise<LowerBound | undefined> {
  const answerable = routed.filter(({ verdict }) => verdict.answerable);
  if (answerable.length === 0) return undefined;
  const tablesTo = tableCounter(map);
  const total = { plainWalk: 0, withShortlist: 0 };
  for (const marked of answerable) {
    const { question, verdict } = marked;
    const depths = await Promise.all(
      verdict.wanted.map(async (ids) =>
        Math.min(...(await Promise.all(ids.map((id) => tablesTo(id, question.as_of ?? today))))),
      ),
    );
    // One call opens several tables, or reads several documents, so the deepest sets the length.
    const calls = 2 + (question.needs === 'all' ? Math.max(...depths) : Math.min(...depths));
    total.plainWalk += calls;
    total.withShortlist += inTop(marked, SHORTLIST_LENGTH) ? 2 : Math.min(calls, marked.reached ? 3 : calls);
  }
  return { plainWalk: total.plainWalk / answerable.length, withShortlist: total.withShortlist / answerable.length };
}

/** Counts the tables to open before an id is in sight. An area that an earlier table showed inline is skipped. */
function tableCounter(map: PublishedMap): (id: string, date: Day) => Promise<number> {
  const seen = new Map<string, Promise<Set<string>>>();
  const rowsIn = (area: string | undefined, date: Day): Promise<Set<string>> => {
    const key = `${date} ${area}`;
    const ids =
      seen.get(key) ??
      textOf(map, area, date).then((text) => new Set(Array.from(text.matchAll(ROW), ([, id]) => id as string)));
    seen.set(key, ids);
    return ids;
  };
  return async (id, date) => {
    const path = [...ancestorsOf(id), id];
    let [opened, place] = [0, -1];
    for (;;) {
      const ids = await rowsIn(path[place], date);
      place = Math.max(
        place + 1,
        path.findLastIndex((step) => ids.has(step)),
      );
      if (place >= path.length - 1) return opened;
      opened++;
    }
  };
}

async function textOf(map: PublishedMap, area: string | undefined, date: Day): Promise<string> {
  const row = area === undefined ? undefined : (await map.find(area))?.row;
  return row ? tableText(map, row, { date }) : backboneText(map, { date });
}
