import { loadEmbedder } from '../../src/embed/model.ts';
import type { PublishedMap } from '../../src/query/map.ts';
import type { Route } from '../../src/query/router/result.ts';
import { route } from '../../src/query/router/route.ts';
import { type Arm, DEPTH } from '../arm.ts';

/** The router as `fingerpost route` runs it. `vectorModel` is the model of the map's vectors, if they are to be used. */
export function routeArm(map: PublishedMap, vectorModel: string | undefined): Arm {
  const embed = vectorModel ? loadEmbedder : undefined;
  return {
    about: `the router alone, ${vectorModel ? `with embeddings from ${vectorModel}` : 'with no model'}`,
    attempt: async ({ question, asOf, today, facts }) => {
      const options = { asOf: asOf ?? today, today, embed, facts };
      const first = await route(map, question, options);
      // A shortlist has 8 rows. Places 9 and 10 are those that "show more" would give.
      const more =
        first.total > first.results.length
          ? await route(map, question, { ...options, offset: first.results.length })
          : undefined;
      const ids = [...first.results, ...(more?.results ?? [])].slice(0, DEPTH).map(({ id }) => id);
      return { ids, outcome: first.outcome, route: explain(first) };
    },
  };
}

function explain({ outcome, stage, facts, ask, notes, results }: Route): string[] {
  return [
    `${outcome}, decided by the ${stage} stage`,
    ...facts.map(({ name, value, words }) => `"${words}" was read as ${name} ${value}`),
    ...(ask ? [`It asks: ${ask}`] : []),
    ...notes,
    ...results.map(({ id, score }, place) => `${place + 1}. ${id} (${score.toFixed(2)})`),
  ];
}
