import type { Day } from '../../model/day.ts';
import type { Row } from '../../model/format.ts';
import { parentOf, ROOT_ID } from '../../model/id.ts';
import type { PublishedMap } from '../../query/map.ts';
import { route } from '../../query/router/route.ts';
import { loadLanguage } from '../../text/language.ts';
import { similarity } from '../../text/similarity.ts';

export interface NewPage {
  title: string;
  line: string;
  body: string;
}

export interface Placement {
  /** Areas that hold pages on the same subjects, best first. */
  places: Row[];
  lookAlikes: Row[];
}

const MOST_PLACES = 3;

/** Asks the router where questions for a new page go today. */
export async function findPlacement(map: PublishedMap, { title, line, body }: NewPage, day: Day): Promise<Placement> {
  const language = await loadLanguage(map.manifest.lang);
  const readTerms = (text: string): Set<string> => new Set(language.terms(text));
  const scores = new Map<string, number>();
  const near = new Map<string, Row>();
  for (const question of [`${title} ${line}`, title, body].filter((text) => text.trim() !== '')) {
    const { results } = await route(map, question.slice(0, 1000).toWellFormed(), { asOf: day });
    results.forEach(({ row, score }, rank) => {
      const area = row.kind === 'area' ? row.id : (parentOf(row.id) ?? ROOT_ID);
      scores.set(area, (scores.get(area) ?? 0) + score / (rank + 1));
      if (rank < 4) near.set(row.id, row);
    });
  }
  const ranked = [...scores].filter(([id]) => id !== ROOT_ID).sort((a, b) => b[1] - a[1]);
  const best = ranked.filter(([, score]) => score >= (ranked[0]?.[1] ?? 0) / 4).slice(0, MOST_PLACES);
  const lookAlikes: Row[] = [];
  for (const row of near.values()) {
    const text = (await map.page(row))?.sections.map((section) => section.text).join(' ') ?? '';
    const alike =
      // A page's title often has its area's in it.
      similarity(readTerms(title), readTerms(row.title)) >= (row.kind === 'area' ? 1 : 0.65) ||
      similarity(readTerms(`${title} ${line}`), readTerms(`${row.title} ${row.line}`)) >= 0.45 ||
      similarity(readTerms(body), readTerms(text)) >= 0.5;
    if (alike) lookAlikes.push(row);
  }
  return {
    places: (await Promise.all(best.map(([id]) => map.row(id)))).filter((row) => row !== undefined),
    lookAlikes,
  };
}
