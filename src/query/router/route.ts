import { FingerpostError } from '../../model/diagnostic.ts';
import type { Edition } from '../../model/format.ts';
import { LIMITS } from '../../model/limits.ts';
import { shortenTag } from '../../text/language.ts';
import { splitWords } from '../../text/words.ts';
import { lookAcross } from '../editions/across.ts';
import { chooseEditions } from '../editions/choose.ts';
import type { PublishedMap } from '../map.ts';
import { answer } from './answer.ts';
import { openIndex } from './index/search-index.ts';
import type { Route, RouteOptions } from './result.ts';
import { asksForMore } from './stages/more.ts';

/** From a question to a shortlist. The same map, question and dates always give the same result. */
export async function route(map: PublishedMap, question: string, options: RouteOptions): Promise<Route> {
  if (new TextEncoder().encode(question.slice(0, LIMITS.questionBytes + 1)).length > LIMITS.questionBytes) {
    throw new FingerpostError(`A question may be at most ${LIMITS.questionBytes / 1024} KB. Ask it in fewer words.`);
  }
  if (!asksForMore(question, shortenTag(map.manifest.lang))) return routeAfresh(map, question, options);

  const { previous, asOf } = options;
  if (!previous) {
    const ask = 'There is no earlier result to continue. What would you like to know?';
    const next = { question, offset: 0 };
    return {
      outcome: 'unclear',
      stage: 'more',
      results: [],
      ask,
      facts: [],
      asOf,
      offset: 0,
      total: 0,
      shown: 0,

      next,
      notes: [],
      evidence: ['more: nothing came before'],
    };
  }
  const continued = await route(map, previous.question, {
    ...options,
    within: previous.within,
    offset: previous.offset,
    previous: undefined,
  });
  return {
    ...continued,
    stage: 'more',
    evidence: [`more: continues from result ${previous.offset + 1}`, ...continued.evidence],
  };
}

/** In a shortlist, a row with less than this share of the best score is noise. Beside a clear fit, more is asked. */
const LEAST_SHARE = { match: 0.8, ambiguous: 0.55, none: 0.8, unclear: 0 };
const MOST_SHOWN = { match: 3, ambiguous: 5, none: 3, unclear: 0 };

async function routeAfresh(map: PublishedMap, question: string, options: RouteOptions): Promise<Route> {
  const { editions = [] } = map.manifest;
  const within = options.within && editions.length > 0 ? (await map.find(options.within))?.row : undefined;
  const { choices, rest } = await chooseEditions(map, question, {
    ...options,
    pinned: editions[within?.edition ?? -1],
  });
  const asked = splitWords(rest).length > 0 ? rest : question;
  const search = async (instead?: Edition): Promise<Route> => {
    const chosen = choices.map(({ searched }) => (searched.set === instead?.set ? instead : searched).number);
    return answer(await openIndex(map, chosen), asked, options);
  };
  let found = await search();
  for (const choice of within ? [] : choices) found = await lookAcross(map, found, choice, search);

  const [first] = found.results;
  const isListed = found.stage === 'owner' || found.offset > 0;
  const worthy = found.results.filter(({ score }) => score >= (first?.score ?? 0) * LEAST_SHARE[found.outcome]);
  const shown = isListed ? found.results.length : Math.min(worthy.length, MOST_SHOWN[found.outcome]);
  const results = found.results.map((result) =>
    editions[result.row.edition ?? -1] ? { ...result, edition: editions[result.row.edition ?? -1] } : result,
  );
  const relevant = choices.filter(
    ({ edition, isAsked }) => isAsked || results.slice(0, shown).some((result) => result.edition?.set === edition.set),
  );
  const whole: Route = {
    ...found,
    results,
    shown,
    next: { ...found.next, question },
    ...(relevant.length > 0 && { editions: relevant }),
  };
  if (!options.passages) return whole;
  const { addPassages } = await import('./passage/passages.ts');
  return addPassages(
    await openIndex(
      map,
      choices.map(({ searched }) => searched.number),
    ),
    whole,
    asked,
    options.facts,
  );
}
